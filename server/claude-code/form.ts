import { HANDLERS, isHandlerType } from "@/lib/claude-code/handlers";
import type { OpenedHook } from "@/lib/claude-code/hook-form";
import type { IntentOf } from "@/lib/intent";
import type { Problem } from "@/lib/problem";
import { isObject } from "@/server/changes/json5/values";
import { redactValue } from "@/server/changes/redact";
import { openDesk } from "./changes";
import { readInstall } from "./install";
import { Draft } from "./intents/draft";
import { whyNotOwn } from "./intents/own";
import { editSaveHook } from "./intents/save-hook";
import { plainHandler } from "./intents/secrets";
import type { Entry, Install } from "./model";
import { findHook, survey, type Survey } from "./survey";

type SaveHook = IntentOf<"save-hook">;

function shownHandler(entry: Entry, { mask }: Install) {
  const shown = redactValue(plainHandler(entry), [], mask);
  return isObject(shown) ? shown : {};
}

export function openHook(surveyed: Survey, id: string): OpenedHook {
  const { entry } = findHook(surveyed, id);
  const { scope, event, matcher = "" } = entry;
  const { install } = surveyed;
  return { scope, event, matcher, handler: shownHandler(entry, install), locked: whyNotOwn(entry, install) };
}

/** The hook that this intent has written. Its id changes with its file, its event and what it does. */
export function findSaved({ hooks, install }: Survey, { id, scope, event, matcher, handler }: SaveHook) {
  const main = isHandlerType(handler.type) ? HANDLERS[handler.type].main : "command";
  const alike = hooks.filter(
    ({ entry }) =>
      (entry.scope === scope || entry.file === install.paths.settings[scope]) &&
      entry.event === event &&
      (entry.matcher ?? "") === matcher &&
      [entry.handler, shownHandler(entry, install)].some((it) => it[main] === handler[main]),
  );
  return alike.find(({ entry }) => entry.id === id) ?? alike.at(-1);
}

/** The problems that the hook's card would have after saving. */
export function checkHook(before: Survey, dataDir: string, intent: SaveHook): Problem[] {
  const draft = new Draft(before.install, dataDir);
  editSaveHook(intent, { draft, before, history: openDesk(before.install.host, dataDir).history });
  const problems = findSaved(survey(readInstall(draft.host, dataDir)), intent)?.problems ?? [];
  // A fix would edit the files on disk, and not the form.
  return problems.map((problem) => ({ ...problem, fix: undefined }));
}
