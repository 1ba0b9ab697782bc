import { stat } from "@/server/files";
import type { RunFacts } from "../checks/runs";
import type { Install } from "../install";
import type { SurveyedHook } from "../survey";
import type { Evidence } from "./rung";

const latest = (files: string[], stamp: "mtimeMs" | "ctimeMs") =>
  Math.max(0, ...files.map((file) => stat(file)?.[stamp] ?? 0));

/** The gateway takes about two seconds to apply a saved config. */
const APPLY_MS = 10_000;

/** Null for a hook that the history cannot speak against. */
export function runFacts(hook: SurveyedHook, { config }: Install, evidence: Evidence): RunFacts | null {
  const { history, recorder, held, awaitingGateway } = evidence;
  if (!history || !hook.on || hook.standing.is !== "found") return null;
  const { name, manifest, manifestFile } = hook.folder;
  const code = hook.handler?.files ?? [];

  // Code loaded before an edit is old. Its runs count for as long as the gateway is known to hold it.
  const since = Math.min(latest(code, "mtimeMs"), recorder?.load?.time ?? held?.load.time ?? Infinity);

  // When the hook was turned on is not known, only that it was no later than the config's last change.
  const configuredAt = latest([...config.texts.keys()], "ctimeMs") + APPLY_MS;
  const isDue = hook.willLoad === true && !awaitingGateway;
  return {
    name,
    events: manifest.events,
    runs: (history.detailed.get(name) ?? []).filter(({ time, loadedAt = time }) => loadedAt >= since),
    unfinished: history.unfinished.filter(
      (run) => run.hook === name && recorder !== null && run.time >= recorder.processStartedAt,
    ),
    latestTraced: history.latestTraced,
    dueSince:
      isDue && recorder?.load
        ? Math.max(recorder.load.time, configuredAt, latest([manifestFile], "ctimeMs"))
        : null,
    now: Date.now(),
  };
}
