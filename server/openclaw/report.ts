import type { ChangeStatus } from "@/lib/change";
import { byUrgency, type Hook, type HookReport } from "@/lib/hook";
import { isCopyable, whyKept } from "./authoring/removable";
import { isEmitted } from "./events";
import { climb } from "./ladder/climb";
import { vanishedHooks } from "./ladder/held";
import type { Evidence } from "./ladder/rung";
import type { Install } from "./install";
import { whyLocked } from "./obstacles";
import type { Survey, SurveyedHook } from "./survey";

function sourceLabel({ folder: { root, skip, dir } }: SurveyedHook, { roster, discovery }: Install): string {
  if (skip?.why === "in-skill") return "Skill";
  if (root.source === "plugin") return `Plugin · ${root.pluginId ?? ""}`;
  if (root.source !== "workspace")
    return { bundled: "Bundled", extra: "Extra folder", managed: "Managed" }[root.source];
  const [owner] = [...discovery.agents].find(([, { folders }]) => folders.some((it) => it.dir === dir)) ?? [];
  return owner && roster.agents.length > 1 ? `Workspace · ${owner}` : "Workspace";
}

export function describeHook(
  hook: SurveyedHook,
  install: Install,
  evidence: Evidence,
  change: ChangeStatus | null = null,
): Hook {
  const { folder } = hook;
  const { ladder, verdict, reason, problems } = climb(hook, install, evidence);
  const hasFault = problems.some(({ severity }) => severity !== "info");
  const isMisplaced = hook.standing.is !== "found" && hook.enablement !== "disabled";
  const isContradicted =
    !hook.on && problems.some(({ code, severity }) => code === "master-off" && severity !== "info");
  return {
    id: hook.id,
    name: folder.name,
    description: hook.description.slice(0, 1000),
    emoji: folder.manifest.emoji ?? null,
    source: sourceLabel(hook, install),
    dir: folder.dir,
    events: [...new Set(folder.manifest.events)].map((name) => ({
      name,
      known: isEmitted(name, install.rules),
    })),
    verdict,
    reason,
    ladder,
    problems,
    needsAttention: (hasFault && (hook.on || isMisplaced || isContradicted)) || verdict === "still-loaded",
    on: hook.on && hook.standing.is !== "shadowed" && (hook.standing.is !== "skipped" || hook.meantToRun),
    locked: whyLocked(hook, install),
    can: {
      copy: isCopyable(folder) && hook.standing.is !== "shadowed",
      delete: whyKept(folder, install) === null,
    },
    change,
    // Runs are filed by name, which belongs to the folder that the gateway finds.
    runs: (hook.standing.is === "found" && evidence.history?.recent.get(folder.name)) || null,
  };
}

/** Without a chosen agent, every hook is shown, so that one in the wrong workspace is not missed. */
export function hooksInView({ hooks, install, agent }: Survey, agentWasChosen: boolean): SurveyedHook[] {
  const scope = agentWasChosen && agent && install.discovery.agents.get(agent.id);
  return scope ? hooks.filter(({ folder, listed }) => listed || scope.folders.includes(folder)) : hooks;
}

export function buildReport(
  survey: Survey,
  evidence: Evidence,
  { agentWasChosen, changes }: { agentWasChosen: boolean; changes: ReadonlyMap<string, ChangeStatus> },
): HookReport {
  const { install } = survey;
  const hooks = hooksInView(survey, agentWasChosen).map((hook) =>
    describeHook(hook, install, evidence, changes.get(hook.id)),
  );
  return {
    hooks: hooks.sort(byUrgency),
    problems: [...survey.problems, ...vanishedHooks(survey, evidence)],
    configError: null,
    agent: survey.agent?.id ?? null,
    agents: install.roster.agents.map((agent) => ({
      ...agent,
      hooksLoad: agent.workspace === install.roster.gatewayWorkspace,
    })),
  };
}
