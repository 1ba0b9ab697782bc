import { createInterface } from "node:readline/promises";
import { isOwnAndStanding, type ChangePreview, type ChangeStatus, type SaveResult } from "@/lib/change";
import type { CheckedIntent } from "@/lib/intent";
import { statusAfter } from "@/server/changes/record";
import { Failure, refuse } from "@/server/errors";
import type { Commands, DeskVisit } from "./commands";
import type { CommonOptions } from "./options";
import { previewLines, withFoldedLeftOut } from "./preview";
import { plain, print, printJson } from "./terminal";

export interface SaveOptions extends CommonOptions {
  yes?: boolean;
  dryRun?: boolean;
  wait: boolean;
}

export type OpenDesk = Commands["openDesk"];

export const READ_ONLY = "Nothing is written with `--read-only`.";

/** The end of input counts as no. */
export async function agrees(question = "Save this change?"): Promise<boolean> {
  process.stderr.write(`${question} [y/N] `);
  for await (const answer of createInterface({ input: process.stdin }))
    return /^y(es)?$/i.test(answer.trim());
  return false;
}

function describeStatus({ state, reason }: ChangeStatus): string {
  return state === "applied"
    ? "Applied."
    : state === "refused"
      ? `The gateway refused it: ${reason ?? ""}`
      : (reason ?? "");
}

/** Shows the plan for an intent, asks, saves it and waits for the program's word. */
export async function save(
  open: OpenDesk,
  options: SaveOptions,
  intentFor: (visit: DeskVisit) => CheckedIntent | Promise<CheckedIntent>,
): Promise<void> {
  const visit = await open(options);
  const { host, desk, confirm } = visit;
  const intent = await intentFor(visit);

  const say = options.json ? console.error : print;
  const show = (preview: ChangePreview) => previewLines(host, preview).forEach((line) => say(line));
  function finish(outcome: string, plan: ChangePreview, more = {}) {
    if (options.json)
      printJson({ outcome, change: null, plan: withFoldedLeftOut(plan), gateway: null, ...more });
  }

  const readOnly = options.readOnly ? READ_ONLY : visit.readOnly;
  if (readOnly && !options.dryRun) throw new Failure("read-only", readOnly);

  const seen = options.yes && !options.dryRun ? null : await desk.preview(intent);
  if (seen) {
    show(seen);
    if (seen.diffs.length === 0 || options.dryRun) {
      finish(seen.diffs.length > 0 ? "dry-run" : "unchanged", seen);
      return;
    }
    if (!(await agrees())) refuse("Nothing was written. Pass --yes to save without being asked.");
  }

  let result = undefined as SaveResult | undefined;
  async function write() {
    result = await desk.save(intent, { source: "cli", accept: ({ id }) => !seen || id === seen.id });
    if (result.outcome === "ask")
      refuse("The files changed while you were deciding, so nothing was written. Try again.");
    if (!seen) show(result.preview);
    if (result.outcome !== "saved") return false;
    // With no number, `undo` passes over undos and goes further back.
    const way = intent.kind === "undo" ? `hookscope undo ${result.change}` : "hookscope undo";
    say(`Saved as change ${result.change}; \`${way}\` takes it back.`);
    return desk.history.find(result.change)?.status.state === "saved";
  }
  const word = options.wait && confirm ? await confirm(write) : await write().then(() => null);
  if (!result) return;
  if (result.outcome !== "saved") {
    finish("unchanged", result.preview);
    return;
  }

  const record = desk.history.find(result.change);
  const status = word && record && statusAfter(record, word);
  if (status) {
    await desk.history.setStatus(result.change, status);
    say(plain(describeStatus(status)));
  }
  if (status?.state === "refused") process.exitCode = 1;
  finish("saved", result.preview, { change: result.change, gateway: status ?? null });
}

export function switchHook(open: OpenDesk, name: string, on: boolean, options: SaveOptions): Promise<void> {
  return save(open, options, ({ idOf }) => ({ kind: "switch", ids: [idOf(name)], on, agent: options.agent }));
}

export function deleteHook(open: OpenDesk, name: string, options: SaveOptions): Promise<void> {
  return save(open, options, ({ idOf }) => ({ kind: "delete-hook", id: idOf(name), agent: options.agent }));
}

/** With no number, the latest change that Hookscope made and that later edits have not taken back already. */
export function undo(open: OpenDesk, id: number | undefined, options: SaveOptions): Promise<void> {
  return save(open, options, async ({ desk }) => {
    if (id !== undefined) return { kind: "undo", change: id };
    for (const change of desk.history.page({ limit: Infinity }).changes.filter(isOwnAndStanding)) {
      const intent = { kind: "undo", change: change.id } as const;
      if (change.diffs.length > 0 && (await desk.preview(intent)).diffs.length > 0) return intent;
    }
    throw new Failure("not-found", "Hookscope has made no change that is left to undo.");
  });
}
