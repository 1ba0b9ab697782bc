import { existsSync } from "node:fs";
import path from "node:path";
import { distance } from "fastest-levenshtein";
import * as z from "zod";
import type { Problem } from "@/lib/problem";
import type { ChangeHistory } from "@/server/changes/history";
import { undoneBy, type ChangeRecord } from "@/server/changes/record";
import { readText } from "@/server/files";
import { showPath } from "@/server/host";
import { clockTime, codeList, counted } from "@/server/wording";
import { actionOf } from "../entries";
import type { Install } from "../model";
import { nameOf } from "../names";
import { isObserver } from "../recorder/observer";
import { recorderFile } from "../recorder/places";
import type { Editor } from "./edit";
import { hooksBeyond, hooksIn, isSameHook, settingsIn, specOf, type HookSpec } from "./hooks-in";
import { ownFiles } from "./own";

const DAY_MS = 24 * 60 * 60 * 1000;
/** Files cannot tell a loss from a removal that was meant, so it is a warning for a day and a remark for a week. */
const WARN_MS = DAY_MS;
const REMEMBER_MS = 7 * DAY_MS;
const MAX_DISMISSALS_BYTES = 1024 * 1024;

interface Loss {
  hook: HookSpec;
  file: string;
  time: number;
  /** The earlier version of it that came back in its place. */
  stale?: HookSpec;
}

const callOf = ({ handler }: HookSpec) => actionOf(handler) + JSON.stringify(handler.args ?? []).slice(1, -1);

const keyOf = (hook: HookSpec) => `${hook.event} ${callOf(hook)}`;

/** Whether a hook that came in the same change is this one, edited. */
function isEditOf(old: HookSpec, next: HookSpec): boolean {
  const [a, b] = [callOf(old).slice(0, 2000), callOf(next).slice(0, 2000)];
  if (a === b) return true;
  const isClose = a.includes(b) || b.includes(a) || distance(a, b) <= Math.max(a.length, b.length) / 4;
  return old.event === next.event && isClose;
}

function sidesOf({ edits }: ChangeRecord, file: string) {
  const edit = edits.find(({ path }) => path === file);
  const [before, after] = [hooksIn(edit?.before ?? null), hooksIn(edit?.after ?? null)];
  return { before, gone: hooksBeyond(before, after), come: hooksBeyond(after, before) };
}

function lossesIn(file: string, records: ChangeRecord[], install: Install): Loss[] {
  const undone = undoneBy(records);
  const edits = records.filter((record) => record.edits.some(({ path }) => path === file));
  const recent = edits.filter(({ time }) => Date.now() - Date.parse(time) < REMEMBER_MS);
  if (!recent.some(({ source }) => source === "outside")) return [];

  const present = [...install.hooks, ...install.observers].map((entry) => ({
    ...specOf(entry),
    file: entry.file,
  }));
  // What a later change found in the file has been back since, and that change speaks for it.
  const settled = new Set(present.map(keyOf));
  return recent.toReversed().flatMap((record) => {
    const { before, gone, come } = sidesOf(record, file);
    const isLoss = record.source === "outside" && !undone.has(record.id);
    const own = isLoss && edits.findLast(({ id, source }) => id < record.id && source !== "outside");
    const replaced = own ? sidesOf(own, file).gone : [];
    const losses = (isLoss ? gone : []).flatMap((hook): Loss[] => {
      const loss = { hook, file, time: Date.parse(record.time) };
      const heir = come.find((it) => isEditOf(hook, it));
      if (!heir) return settled.has(keyOf(hook)) ? [] : [loss];
      const isStale = [replaced, present.filter((it) => it.file === file)].every((hooks) =>
        hooks.some((it) => isSameHook(it, heir)),
      );
      return isStale && record === edits.at(-1) ? [{ ...loss, stale: heir }] : [];
    });
    for (const hook of before) settled.add(keyOf(hook));
    return losses;
  });
}

/** By settings file, the time of the latest loss that the user has called intended. */
const dismissals = z.record(z.string(), z.number()).catch({});

const dismissalsFile = ({ parking }: Install) => path.join(path.dirname(parking.file), "dismissed.json");

const dismissalsOf = (install: Install) =>
  dismissals.parse(settingsIn(readText(dismissalsFile(install), MAX_DISMISSALS_BYTES) ?? null));

function lossesOf(install: Install, history: ChangeHistory): Loss[] {
  const records = history.all();
  const isRecorderWanted = existsSync(recorderFile(install.paths, "observe.sh"));
  const dismissed = dismissalsOf(install);
  return ownFiles(install)
    .flatMap(({ path }) => lossesIn(path, records, install))
    .filter(({ file, time }) => time > (dismissed[file] ?? 0))
    .filter(({ hook }) => isRecorderWanted || !isObserver(hook.handler));
}

function namesOf(losses: Loss[], install: Install): string {
  const hooks = losses.filter(({ hook }) => !isObserver(hook.handler));
  const names = [
    ...new Set(hooks.map(({ hook: { handler } }) => nameOf(handler, actionOf(handler), install.mask))),
  ];
  const more = names.length > 8 ? [counted(names.length - 8, "more hook")] : [];
  const recorder = hooks.length < losses.length ? ["the recorder's hooks"] : [];
  return [codeList(names.slice(0, 8)), ...more, ...recorder].filter(Boolean).join(", and ");
}

/** For the report: hooks that something other than Hookscope has lately removed or overwritten. */
export function lostHookProblems(install: Install, history: ChangeHistory): Problem[] {
  const losses = lossesOf(install, history);
  const [latest] = losses.toSorted((a, b) => b.time - a.time);
  if (!latest) return [];
  const files = [...new Set(losses.map(({ file }) => showPath(install.host, file)))].join(" and ");
  return [
    {
      code: "hooks-lost",
      severity: Date.now() - latest.time < WARN_MS ? "warning" : "info",
      summary: "Hooks were removed or overwritten from outside",
      message:
        `At ${clockTime(latest.time)}, something other than Hookscope removed or overwrote ${namesOf(losses, install)} in ${files}. ` +
        "An installer that replaces the list does this, and so does an open session that saves its stale copy of the settings. " +
        "Restoring keeps whatever was added.",
      place: { file: latest.file },
      fix: { label: "Restore", intent: { kind: "restore-lost" } },
      dismissal: { label: "I meant it", intent: { kind: "dismiss-lost" } },
    },
  ];
}

export const editRestoreLost: Editor<"restore-lost"> = (_, { draft, before: { install }, history }) => {
  const losses = lossesOf(install, history);
  for (const { hook, file, stale } of losses) {
    if (stale) draft.patchHook({ ...stale, id: hook.event, file, jsonPath: [], parked: false }, hook);
    else draft.addHook(file, hook);
  }
  return { title: `Restore ${namesOf(losses, install) || "lost hooks"}` };
};

export const editDismissLost: Editor<"dismiss-lost"> = (_, { draft, before: { install }, history }) => {
  const losses = lossesOf(install, history);
  const dismissed = dismissalsOf(install);
  for (const { file, time } of losses) dismissed[file] = Math.max(time, dismissed[file] ?? 0);
  if (losses.length > 0)
    draft.writeFile(dismissalsFile(install), `${JSON.stringify(dismissed, null, 2)}\n`, { generated: true });
  return {
    title: `Accept the loss of ${namesOf(losses, install) || "hooks"}`,
    notes: ["Your settings stay as they are. A later loss is reported again."],
  };
};
