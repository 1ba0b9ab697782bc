import { byUrgency, type Hook } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import type { Mask } from "@/server/mask";
import { code } from "@/server/wording";
import { runProblems } from "../checks/runs";
import { isKnownEvent } from "../events";
import type { GatewayView } from "../gateway/types";
import { ascend } from "../ladder/climb";
import { inRunOrder, type Listener, type RunOrder } from "../ladder/run-order";
import { fired } from "../ladder/running";
import type { RunHistory } from "../run-history";
import { isOn, select, type Selection } from "../selection";
import { REMOTE_CLIMBS, type RemoteFacts } from "./ladder";
import { unknownEvents, unmetRequirements } from "./problems";
import { heldHandler, type RemoteHook, type Sight } from "./sight";

const SOURCES = {
  bundled: "Bundled",
  plugin: "Plugin",
  extra: "Managed",
  managed: "Managed",
  workspace: "Workspace",
};

function loadFailure({ name }: RemoteHook, { refusal, lastLoad }: GatewayView): string | null {
  const [, refused] = refusal?.reason.split(`Failed to load hook ${name}: `) ?? [];
  const atStart = lastLoad?.via === "start" ? lastLoad.failures.find(({ hook }) => hook === name) : null;
  return refused ?? atStart?.reason ?? null;
}

/** The hooks that the config asks for and that nothing is known to stop. */
function dueHooks({ hooks, input, gateway }: Sight): RemoteHook[] {
  const selection = select(input);
  return hooks.filter(
    (hook) =>
      isOn(selection, hook) &&
      unmetRequirements(hook.listing).length === 0 &&
      loadFailure(hook, gateway) === null,
  );
}

export function remoteRunOrder(sight: Sight, event: string): RunOrder {
  const held = sight.gateway.recorder?.load?.handlers;
  const due = dueHooks(sight).map(({ name, inCode, listing: { events, pluginId } }) => ({
    hook: name,
    events,
    ...(inCode && { plugin: pluginId }),
  }));
  const hooks = inRunOrder<Listener>(held ?? due, event).map(({ hook }) => hook);
  return { basis: held ? "observed" : "predicted", hooks };
}

export function whyLocked({ inCode, root, listing }: RemoteHook, selection: Selection): string | null {
  const hasNoSwitch = root.source === "plugin" && selection.mode === "open" && selection.because !== "master";
  if (!inCode && !hasNoSwitch) return null;
  return `This hook has no switch. Disable the plugin ${code(listing.pluginId ?? "")} to stop it.`;
}

function problemsOfRuns({ name, listing }: RemoteHook, { recorder }: GatewayView, history: RunHistory) {
  const problems = runProblems({
    name,
    events: listing.events,
    runs: history.detailed.get(name) ?? [],
    unfinished: history.unfinished.filter(
      ({ hook, time }) => hook === name && time >= (recorder?.processStartedAt ?? Infinity),
    ),
    latestTraced: history.latestTraced,
    dueSince: null,
    now: Date.now(),
  });
  // A file of the same path on this machine is not the one that threw.
  return problems.map((problem): Problem => ({ ...problem, place: undefined }));
}

function judge(facts: RemoteFacts, history: RunHistory) {
  const { hook, gateway, selection, unmet } = facts;
  const on = isOn(selection, hook);
  const problems = [
    ...unmet,
    ...unknownEvents(hook.listing),
    ...(on ? problemsOfRuns(hook, gateway, history) : []),
  ];
  const last = history.recent.get(hook.name)?.last;
  const evidence = { recorder: gateway.recorder, lastRuns: new Map(last && [[hook.name, last]]) };
  const judged = ascend(problems, (id) =>
    id === "fired" ? fired({ folder: hook, problems }, null, evidence) : REMOTE_CLIMBS[id](facts),
  );
  if (on || gateway.configApplied !== false || !heldHandler(gateway, hook)) return judged;
  return {
    ...judged,
    verdict: "still-loaded",
    reason: "Turned off, but the gateway has not applied that",
  } as const;
}

export function describeHooks(sight: Sight, history: RunHistory, mask: Mask): Hook[] {
  const { gateway } = sight;
  const selection = select(sight.input);
  const dueCount = dueHooks(sight).filter(({ inCode }) => !inCode).length;
  const described = sight.hooks.map((hook): Hook => {
    const { name, listing, root } = hook;
    const runs = history.recent.get(name) ?? null;
    const failure = loadFailure(hook, gateway);
    const facts = { hook, gateway, selection, dueCount, unmet: unmetRequirements(listing) };
    const judged = judge(
      { ...facts, failure: failure && mask(failure), lastRunAt: runs?.last.time ?? null },
      history,
    );
    const on = isOn(selection, hook);
    const hasFault = judged.problems.some(({ severity }) => severity !== "info");
    return {
      ...judged,
      id: name,
      name,
      description: mask(listing.description).slice(0, 1000),
      emoji: listing.emoji ?? null,
      source: [SOURCES[root.source], listing.pluginId].filter(Boolean).join(" · "),
      dir: listing.filePath.replace(/[\\/]HOOK\.md$/, ""),
      events: [...new Set(listing.events)].map((event) => ({ name: event, known: isKnownEvent(event) })),
      needsAttention: (on && hasFault) || judged.verdict === "still-loaded",
      on,
      locked: whyLocked(hook, selection),
      can: { copy: false, delete: false },
      change: null,
      runs,
    };
  });
  return described.sort(byUrgency);
}
