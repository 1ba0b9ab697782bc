import { isDeepStrictEqual } from "node:util";
import type { CheckedIntent, IntentOf, OpenClawKind } from "@/lib/intent";
import type { Planner } from "@/server/changes/desk";
import type { ChangeHistory, Texts } from "@/server/changes/history";
import { isObject } from "@/server/changes/json5/values";
import { assertOwnKind, previewOf, type ChangePlan, type Trigger } from "@/server/changes/plan";
import { refuse } from "@/server/errors";
import type { Host } from "@/server/host";
import { someOf } from "@/server/wording";
import { writtenValue } from "../config/assign";
import { unlessBroken } from "../config/error";
import { ENTRIES_KEY, HOOK_SETTINGS_KEYS } from "../config/keys";
import { readConfig } from "../config/read";
import { showKey } from "../config/tree";
import { unknownKeys } from "../config/unknown-keys";
import type { GatewayView } from "../gateway/types";
import { readInstall, type Install } from "../install";
import { editPackHold, editPackSettle } from "../packs/edits";
import { editPackRemoval } from "../packs/remove";
import { editPlugin } from "../plugins/switch";
import { lazySurvey } from "../survey";
import { editAllHooks } from "./all-hooks";
import { consequencesOf, triggersOf, type Outcome } from "./consequences";
import { editCopyHook } from "./copy-hook";
import { editDeleteHook } from "./delete-hook";
import { Draft } from "./draft";
import type { Edited, Editor } from "./edit";
import { editFiles } from "./edit-files";
import { editEntry, editEvents, editModuleType, editOs } from "./fixes";
import { foresee } from "./foresee";
import { redactorFor } from "./formats";
import { editNewHook } from "./new-hook";
import { editRecorder } from "./recorder";
import { editSettings } from "./settings";
import { editSkillHook, editSkillSettings, editSkillSwitch } from "./skills";
import { editSwitches } from "./switch";
import { editUndo } from "./undo";

const EDITORS: { [Kind in OpenClawKind]: Editor<Kind> } = {
  switch: editSwitches,
  settings: editSettings,
  "all-hooks": editAllHooks,
  events: editEvents,
  os: editOs,
  "module-type": editModuleType,
  "move-entry": editEntry,
  recorder: editRecorder,
  plugin: editPlugin,
  "new-hook": editNewHook,
  "copy-hook": editCopyHook,
  "delete-hook": editDeleteHook,
  "edit-files": editFiles,
  "pack-hold": editPackHold,
  "pack-settle": editPackSettle,
  "pack-remove": editPackRemoval,
  "skill-switch": editSkillSwitch,
  "skill-settings": editSkillSettings,
  "skill-hook": editSkillHook,
  undo: editUndo,
};

function edit<Kind extends OpenClawKind>(
  kind: Kind,
  intent: IntentOf<Kind>,
  context: Parameters<Editor<Kind>>[1],
) {
  return EDITORS[kind](intent, context);
}

function planOf(
  outcome: Outcome,
  { title, undoes, beyondUndo, notes = [], warnings = [] }: Edited,
): ChangePlan {
  const { before, after, edits, hooks } = outcome;
  const ofEdits = triggersOf(outcome);
  const found = consequencesOf(outcome, ofEdits);
  const preview = previewOf(edits, redactorFor(before.install, after.install), {
    title,
    ...found,
    notes: [...(edits.length > 0 ? notes : []), ...found.notes],
    warnings: [...warnings, ...found.warnings],
  });
  const isOn = new Map(after.hooks.map(({ id, on }) => [id, on]));
  const wasOn = Object.fromEntries(
    before.hooks.filter(({ id, on }) => isOn.get(id) === !on).map(({ id, on }) => [id, on]),
  );
  // With no edit of ours, what another program did is in force from the next reload.
  const afterAnother: Trigger = after.install.rules.reloadsHooks ? "reload" : "start";
  const triggers = beyondUndo && edits.length === 0 ? [afterAnother] : ofEdits;
  return { preview, edits, hooks, wasOn, triggers, undoes: undoes ?? null, beyondUndo };
}

/** A gateway does not start with a key that its release lacks. */
export function refuseUnknownKeys(before: Install, after: Install): void {
  const [old, next] = [before, after].map(({ config }) =>
    unknownKeys(config.settings, config.followed).map(({ path }) => showKey(path)),
  );
  const added = next?.find((key) => !old?.includes(key));
  if (added) refuse(`OpenClaw ${after.rules.release} rejects the key ${added}, so nothing is written.`);
}

function changedEntries(before: Install, after: Install): string[] {
  const [old, next] = [before, after]
    .map(({ config }) => writtenValue(config, ENTRIES_KEY))
    .map((it) => (isObject(it) ? it : {}));
  return Object.keys({ ...old, ...next }).filter((key) => !isDeepStrictEqual(old?.[key], next?.[key]));
}

/** Turns intents into plans for one OpenClaw install. What a plan says will happen is read back from its edits. */
export function openClawPlanner(
  host: Host,
  history: ChangeHistory,
  gateway: () => GatewayView | null,
): Planner {
  return {
    async plan(intent: CheckedIntent) {
      assertOwnKind(intent, EDITORS);
      const install = await readInstall(host);
      const before = lazySurvey(install, gateway(), "agent" in intent ? intent.agent : undefined);
      const draft = new Draft(install);
      const edited = edit(intent.kind, intent, { draft, before, history });

      const after = foresee(before, await draft.readBack(), gateway());
      if (intent.kind !== "undo") refuseUnknownKeys(install, after.install);
      if (
        install.state.fault &&
        install.rules.installsInDatabase &&
        install.selection.mode !== after.install.selection.mode
      ) {
        refuse(
          "OpenClaw's database of installed packs cannot be read, so it is not known which hooks this would start or stop.",
        );
      }
      const heard = before.heardGateway ? gateway() : null;
      const live = { typedHooks: heard?.recorder?.typedHooks, isBehind: heard?.configApplied === false };
      return planOf({ before, after, edits: draft.edits(), hooks: edited.hooks, ...live }, edited);
    },

    configTexts(): Texts | null {
      try {
        const { file, texts } = readConfig(host);
        return { [file]: null, ...Object.fromEntries(texts) };
      } catch (error) {
        return unlessBroken(error);
      }
    },

    async explain(earlier, now) {
      const at = (texts: Texts) =>
        readInstall({ ...host, drafts: new Map(Object.entries(texts)) }).catch(unlessBroken);
      const [old, next] = [await at(earlier), await at(now)];
      const differs = (keys: string[]) =>
        old && next && !isDeepStrictEqual(writtenValue(old.config, keys), writtenValue(next.config, keys));
      if (!old || !next || !HOOK_SETTINGS_KEYS.some(differs)) return null;

      const [before, after] = [lazySurvey(old, null), lazySurvey(next, null)];
      const edits = Object.entries(now)
        .map(([path, text]) => ({ path, before: earlier[path] ?? null, after: text }))
        // An include that is new to the config may be an old file, which an undo must not delete.
        .filter(({ path, before, after }) => before !== after && path in earlier);
      const hooks = changedEntries(old, next).map(
        (key) => after.hooks.find(({ folder }) => folder.key === key)?.id ?? key,
      );
      const subject = someOf(hooks, "hook") || "all hooks";
      return planOf({ before, after, edits, hooks }, { title: `Change the settings of ${subject}`, hooks });
    },
  };
}
