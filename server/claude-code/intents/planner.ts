import { isDeepStrictEqual as isSame } from "node:util";
import type { ClaudeCodeKind } from "@/lib/claude-code/intents";
import type { CheckedIntent, IntentOf } from "@/lib/intent";
import type { Planner } from "@/server/changes/desk";
import type { ChangeHistory, Texts } from "@/server/changes/history";
import { isObject, memberOf } from "@/server/changes/json5/values";
import { assertOwnKind, previewOf, type ChangePlan } from "@/server/changes/plan";
import { redact } from "@/server/changes/redact";
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { someOf } from "@/server/wording";
import { readInstall } from "../install";
import { locate } from "../locate";
import { maskFor } from "../mask";
import type { ClaudeHost } from "../model";
import { parkedFile } from "../parked";
import { readSettings } from "../read/settings";
import { lazySurvey } from "../survey";
import { outcomeOf, startsAndStops, warningsOf, type Outcome } from "./consequences";
import { Draft } from "./draft";
import type { Edited, Editor } from "./edit";
import {
  editLineEndings,
  editMakeExecutable,
  editMoveKey,
  editParkMarked,
  editPatchHook,
  editSplitHook,
} from "./fixes";
import { HOOK_SETTINGS, settingsIn } from "./hooks-in";
import { editDismissLost, editRestoreLost } from "./lost";
import { ownFiles } from "./own";
import { editRecipe } from "./recipe";
import { editRecorder } from "./recorder";
import { editRenameEvent, editRepairFile } from "./repairs";
import { shownEdits } from "./review";
import { editSaveHook } from "./save-hook";
import { editDeleteHook, editSwitches, editUnparkAll } from "./switch";
import { editTrace } from "./trace";
import { editUndo } from "./undo";

type OwnKind = ClaudeCodeKind | "switch" | "delete-hook" | "recorder" | "undo";

const EDITORS: { [Kind in OwnKind]: Editor<Kind> } = {
  switch: editSwitches,
  "unpark-all": editUnparkAll,
  "save-hook": editSaveHook,
  "delete-hook": editDeleteHook,
  "patch-hook": editPatchHook,
  "park-marked": editParkMarked,
  "move-key": editMoveKey,
  "split-hook": editSplitHook,
  "unix-line-endings": editLineEndings,
  "make-executable": editMakeExecutable,
  "repair-file": editRepairFile,
  "rename-event": editRenameEvent,
  "restore-lost": editRestoreLost,
  "dismiss-lost": editDismissLost,
  recipe: editRecipe,
  recorder: editRecorder,
  trace: editTrace,
  undo: editUndo,
};

/** These put back what was there, whatever Claude Code makes of it. */
const RESTORING: OwnKind[] = ["switch", "unpark-all", "restore-lost", "undo"];

function edit<Kind extends OwnKind>(
  kind: Kind,
  intent: IntentOf<Kind>,
  context: Parameters<Editor<Kind>>[1],
) {
  return EDITORS[kind](intent, context);
}

function newlySkipped({ before, after }: Outcome): string[] {
  return after.install.files.flatMap(({ path, skipped }) =>
    skipped && !before.install.files.some((old) => old.path === path && old.skipped)
      ? `Claude Code would skip all of ${showPath(after.install.host, path)}. ${skipped.message}`
      : [],
  );
}

function planOf(
  outcome: Outcome,
  dataDir: string,
  { title, undoes, notes = [], warnings = [] }: Edited,
): ChangePlan {
  const { before, after, edits, touched: hooks } = outcome;
  // An undo, or turning all hooks on, can edit the settings of another project, whose secrets neither install knows.
  const isKnown = (file: string) =>
    [before, after].every(({ install }) =>
      install.files.some(({ path, skipped }) => path === file && !skipped),
    );
  const edited = edits
    .filter(({ path }) => path.endsWith(".json") && !isKnown(path))
    .flatMap((it) => [it.before, it.after]);
  const maskEdited = maskFor(edited.map(settingsIn), {});
  const mask = (text: string) => maskEdited(after.install.mask(before.install.mask(text)));
  const preview = previewOf(
    shownEdits(edits, parkedFile(dataDir)),
    (file, text, wanted) =>
      redact(text, { format: file.endsWith(".json") ? "json5" : "text", mount: [], mask, wanted }),
    {
      title,
      ...startsAndStops(outcome),
      names: Object.fromEntries(
        after.install.hooks.filter(({ id }) => hooks.includes(id)).map(({ id, name }) => [id, name]),
      ),
      restart: "none",
      notes: edits.length > 0 ? notes : [],
      warnings,
    },
  );
  // Claude Code watches its settings, so nothing has to happen before a change is in force.
  return { preview, edits, hooks, wasOn: {}, triggers: [], undoes: undoes ?? null };
}

/** Turns intents into plans for one project. What a plan says will happen is read back from its edits. */
export function claudeCodePlanner(host: ClaudeHost, dataDir: string, history: ChangeHistory): Planner {
  const surveyOf = (at: ClaudeHost) => lazySurvey(readInstall(at, dataDir));

  function plan(intent: CheckedIntent): ChangePlan {
    assertOwnKind(intent, EDITORS);
    const before = surveyOf(host);
    const draft = new Draft(before.install, dataDir);
    const edited = edit(intent.kind, intent, { draft, before, history });

    const outcome = outcomeOf(before, surveyOf(draft.host), draft.edits());
    const skipped = newlySkipped(outcome);
    if (skipped[0] && !RESTORING.includes(intent.kind)) refuse(`Nothing is written. ${skipped[0]}`);
    const warnings = [...skipped, ...(edited.warnings ?? []), ...warningsOf(outcome)];
    return planOf(outcome, dataDir, { ...edited, warnings });
  }

  function explain(earlier: Texts, now: Texts): ChangePlan | null {
    const settingsOf = (text: string | null) => HOOK_SETTINGS.map((key) => memberOf(settingsIn(text), key));
    const edits = Object.entries(now)
      .map(([path, after]) => ({ path, before: earlier[path] ?? null, after }))
      // The files of a project that is opened for the first time have not changed.
      .filter(({ path, before, after }) => path in earlier && !isSame(settingsOf(before), settingsOf(after)));
    if (edits.length === 0) return null;

    const at = (side: "before" | "after") =>
      surveyOf({ ...host, drafts: new Map(edits.map((it) => [it.path, it[side]])) });
    const outcome = outcomeOf(at("before"), at("after"), edits);
    const entries = [...outcome.after.install.hooks, ...outcome.before.install.hooks];
    const names = outcome.touched.map((id) => entries.find((entry) => entry.id === id)?.name ?? id);
    return planOf(outcome, dataDir, {
      title: `Change ${someOf([...new Set(names)], "hook") || "the settings of hooks"}`,
    });
  }

  return {
    plan: (intent) => Promise.resolve(intent).then(plan),
    explain: (earlier, now) => Promise.resolve(explain(earlier, now)),

    /** Other projects share the history, and their files count as last seen. So does one that is broken for now. */
    configTexts() {
      const files = readSettings(host, locate(host)).map(({ file }) => file);
      const readable = ownFiles({ files }).filter(({ text, skipped }) =>
        text === null ? !skipped : skipped?.cause !== "limit" && isObject(settingsIn(text)),
      );
      return { ...history.baseline(), ...Object.fromEntries(readable.map(({ path, text }) => [path, text])) };
    },
  };
}
