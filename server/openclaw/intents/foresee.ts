import type { GatewayHook, GatewayView, Requirements } from "../gateway/types";
import type { Install } from "../install";
import { lazySurvey, type Survey, type SurveyedHook } from "../survey";

const byFile = ({ hooks }: Survey) => new Map(hooks.map((hook) => [hook.folder.manifestFile, hook]));

/** What the gateway would miss: what it misses now, but for what the change itself meets or takes away. */
function stillMissing({ missing }: GatewayHook, was: SurveyedHook, will: SurveyedHook): Requirements {
  const [old, next] = [was.requirements.missingByFiles, will.requirements.missingByFiles];
  const of = (kind: keyof Requirements) => [
    ...missing[kind].filter((name) => !old[kind].includes(name) || next[kind].includes(name)),
    ...next[kind].filter((name) => !old[kind].includes(name) && !missing[kind].includes(name)),
  ];
  return { ...missing, env: of("env"), config: of("config") };
}

/** The survey as it would be once the gateway had applied a change. Its answers are about the old files. */
export function foresee(before: Survey, after: Install, gateway: GatewayView | null): Survey {
  const agent = after.roster.agents.find(({ id }) => id === before.agent?.id)?.id;
  const byFiles = lazySurvey(after, null, agent);
  if (!gateway || !before.heardGateway) return byFiles;

  const [old, next] = [byFile(lazySurvey(before.install, null)), byFile(byFiles)];
  const updated = (hook: GatewayHook) => {
    const [was, will] = [old.get(hook.filePath), next.get(hook.filePath)];
    if (!was) return [hook];
    return will ? [{ ...hook, missing: stillMissing(hook, was, will) }] : [];
  };
  const lists = [...gateway.hookLists].map(
    ([id, list]) => [id, { ...list, hooks: list.hooks.flatMap(updated) }] as const,
  );
  return lazySurvey(after, { ...gateway, hookLists: new Map(lists) }, agent);
}
