import { isObserver } from "../recorder/observer";
import { unwrap } from "../recorder/trace";
import { addRun, digest, type Listener, type Row } from "./row";
import { runOf, type Privacy } from "./result";
import type { Finding } from "./transcript-lines";

/** An event's hooks start together, so the observer's record is never further than this from their start. */
export const SKEW_MS = 5000;
/** How long after its event a result is looked for. */
export const REACH_MS = 30 * 60 * 1000;

/**
 * The results to join, without the observer's own. Named ones come first, which leaves fewer hooks that
 * a nameless one could be from. Those of an event that has a summary take its time, which places them for sure.
 */
export function inJoinOrder<Item extends Finding>(findings: Item[]): Item[] {
  const summaries = new Map(
    findings.flatMap((it) => (it.afterAll && it.toolUseId ? [[it.toolUseId, it.time]] : [])),
  );
  return findings
    .filter(({ label }) => !isObserver({ command: label }))
    .map((finding) => {
      const time = summaries.get(finding.toolUseId ?? "");
      return time === undefined ? finding : { ...finding, time, afterAll: true };
    })
    .sort((a, b) => Number(a.label === undefined) - Number(b.label === undefined));
}

/** A message gives `[command]: stderr`, and a command may itself hold `]: `, so each way to split it is tried. */
function withLabelOf(row: Row, finding: Finding): { named: Listener[]; finding: Finding } {
  let { label, result } = finding;
  for (let tries = 0; label !== undefined && tries < 20; tries++) {
    const wanted = digest(unwrap(label));
    const named = row.notes.listeners.filter(({ labels }) => labels.includes(wanted));
    if (named.length > 0) return { named, finding: { ...finding, label, result } };
    const [, more, stderr] =
      (result.outcome === "blocked" && /^(.*?)\]: (.*)$/s.exec(result.stderr ?? "")) || [];
    label = more === undefined ? undefined : `${label}]: ${more}`;
    result = { ...result, stderr, said: stderr };
  }
  return { named: [], finding };
}

/** The event that a result belongs to, among a session's rows in order of time. */
export function rowFor(rows: Row[], finding: Finding): Row | undefined {
  const { event, agentId, toolUseId, time, label, async, result } = finding;
  const alike = rows.filter((row) => row.event === event);
  const own = alike.filter(({ context }) => context.agent_id === agentId || agentId === undefined);
  if (toolUseId && alike.some(({ context }) => context.tool_use_id))
    return alike.find(({ context }) => context.tool_use_id === toolUseId);

  if (async) {
    // Such a record names neither its hook nor its call, so it is placed only where nothing else can be meant.
    const open = own.filter(
      (row) =>
        row.time <= time &&
        row.context.tool_name === async.toolName &&
        (row.notes.unnamed.includes(finding.id) || unaccounted(row, finding).length > 0),
    );
    return (
      open.find(({ notes }) => notes.unnamed.includes(finding.id)) ??
      (open.length === 1 ? open[0] : undefined)
    );
  }

  // A quick hook can return before the observer has written, so the row may be the later of the two.
  const durationMs = finding.afterAll ? undefined : result.durationMs;
  const distance = (it: Row) => Math.abs(it.time - (time - (durationMs ?? 0)));
  const [row] = own
    .filter((it) => it.time <= time + (finding.afterAll ? 0 : SKEW_MS))
    .sort((a, b) => distance(a) - distance(b));
  if (durationMs !== undefined) return row && distance(row) <= SKEW_MS ? row : undefined;
  if (!row || time - row.time <= SKEW_MS) return row;
  // Its own event may be missing, and then this is an earlier one, whose hooks had long ended.
  const suspects = label === undefined ? unaccounted(row, finding) : withLabelOf(row, finding).named;
  const limitMs = Math.max(0, ...row.notes.listeners.map(({ timeoutMs }) => timeoutMs));
  return suspects.length > 0 && time - row.time <= limitMs + SKEW_MS ? row : undefined;
}

/** The hooks that a result with no name could be from. */
function unaccounted({ notes, runs }: Row, { async, remote }: Finding): Listener[] {
  const isOpen = (id: string) =>
    !runs.some(({ hook, outcome }) => hook === id && outcome !== "expected" && outcome !== "running");
  return notes.listeners.filter(
    (it) => !it.idle && Boolean(it.async) === Boolean(async) && (it.remote ?? !remote) && isOpen(it.id),
  );
}

/** Adds a result to its row, however often it is read. It gets a hook only if just one can be meant. */
export function join(row: Row, found: Finding, privacy: Privacy): void {
  const { named, finding } = withLabelOf(row, found);
  if (named.length !== 1 && row.notes.unnamed.includes(finding.id)) return;
  const run = runOf(finding.result, privacy);
  if (named.length === 1) {
    addRun(row, { ...run, hook: named[0]?.id ?? null });
    return;
  }

  row.notes.unnamed.push(finding.id);
  // A block is often told twice: by the hook's own record, and by the message that the model got.
  const isTold = row.runs.some(
    ({ outcome, reason }) => outcome === "blocked" && (reason === run.reason || finding.mayRepeat),
  );
  if (run.outcome === "blocked" && isTold) return;
  const [only, ...others] = finding.label === undefined ? unaccounted(row, finding) : [];
  addRun(row, { ...run, hook: only && others.length === 0 ? only.id : null });
}
