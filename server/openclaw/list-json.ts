import type { Problem } from "@/lib/problem";
import { SOURCE_NAMES } from "./discovery/from-gateway";
import { isEmitted } from "./events";
import type { Rules } from "./releases/rules";
import { managedDirOf, type Survey, type SurveyedHook } from "./survey";

function blockedReason({ enablement, requirements, folder }: SurveyedHook, rules: Rules): string | undefined {
  if (enablement === "disabled") return "disabled in config";
  if (enablement === "not-opted-in") return "workspace hook (disabled by default)";
  if (!requirements.satisfied) return "missing requirements";
  return rules.listBlocksEventless && folder.manifest.events.length === 0 ? "no events defined" : undefined;
}

/** The fields of `openclaw hooks list --json`, with the same meanings, and then Hookscope's own. */
export function hookJson(hook: SurveyedHook, rules: Rules) {
  const { name, root, manifest } = hook.folder;
  const reason = blockedReason(hook, rules);
  return {
    name,
    description: hook.description,
    emoji: manifest.emoji,
    eligible: !reason,
    disabled: hook.enablement !== "enabled",
    enabledByConfig: hook.enablement === "enabled",
    requirementsSatisfied: hook.requirements.satisfied,
    loadable: !reason,
    blockedReason: reason,
    source: SOURCE_NAMES[root.source],
    pluginId: root.pluginId,
    events: manifest.events,
    unknownEvents: rules.listsUnknownEvents
      ? manifest.events.filter((event) => !isEmitted(event, rules))
      : undefined,
    homepage: manifest.homepage,
    missing: hook.requirements.missing,
    managedByPlugin: root.source === "plugin",
    id: hook.id,
    willLoad: hook.willLoad,
    problems: hook.problems,
  };
}

/** What belongs to no listed hook: the install's problems, and why each unlisted folder is so. */
function rootProblems({ problems, hooks }: Survey): (Problem & { hook?: string })[] {
  const unlisted = hooks.filter(({ listed }) => !listed);
  return [
    ...problems,
    ...unlisted.flatMap(({ id, problems }) => problems.map((problem) => ({ ...problem, hook: id }))),
  ];
}

export function listJson(survey: Survey) {
  const { version, source, rules, isTested } = survey.install.config.followed;
  return {
    workspaceDir: survey.workspace,
    managedHooksDir: managedDirOf(survey.install),
    hooks: survey.hooks.filter(({ listed }) => listed).map((hook) => hookJson(hook, rules)),
    release: { version, source, rules: rules.release, tested: isTested },
    problems: rootProblems(survey),
  };
}
