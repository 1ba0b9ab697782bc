import { touchedUp, touchUp, touchUpFrom } from "@/server/changes/touch-up";
import { refuse } from "@/server/errors";
import { readJson } from "@/server/files";
import { showPath } from "@/server/host";
import { coverageOf, OBSERVED_EVENTS } from "../recorder/coverage";
import { isObserver } from "../recorder/observer";
import {
  OBSERVER_SCRIPTS,
  recorderFile,
  shippedScript,
  spoolFolder,
  textOptIn,
  TRACER_SCRIPTS,
} from "../recorder/places";
import { obstacleIn, SPOOL_HOLDS } from "../recorder/status";
import type { Draft } from "./draft";
import type { Edited, Editor } from "./edit";
import { hooksIn } from "./hooks-in";
import { withoutHooks } from "./settings-text";

/** Removing hooks cannot know how the brackets around them were spaced, or whether the file was there. */
const RECEIPT = "receipt.json";

const OWN = { generated: true };

const TEXT_ON =
  "Prompts, tool content, replies and hooks' output will be recorded, and can be searched and exported.";
const TEXT_OFF =
  "Prompts, tool content, replies and hooks' output will stay out of the history; only their length is kept.";

export function writeScripts(draft: Draft, names: string[]): void {
  for (const name of names)
    draft.writeFile(recorderFile(draft.install.paths, name), shippedScript(name), OWN);
}

function withoutObservers(text: string): string {
  const observers = hooksIn(text).filter(({ handler }) => isObserver(handler));
  return withoutHooks(
    text,
    observers.map(({ path }) => path),
  );
}

const hasTracer = (draft: Draft) => draft.read(recorderFile(draft.install.paths, "trace.sh")) !== null;

function install(draft: Draft, recordText: boolean | undefined): Edited {
  const { paths, hooks } = draft.install;
  const { handler, installed, wrong, toAdd } = coverageOf(draft.install);
  const file = paths.settings.user;
  const original = draft.read(file);

  writeScripts(draft, OBSERVER_SCRIPTS);
  if (hasTracer(draft) || hooks.some(({ traced }) => traced)) writeScripts(draft, TRACER_SCRIPTS);
  const hadText = draft.read(textOptIn(paths)) !== null;
  if (recordText !== undefined && recordText !== hadText)
    draft.writeFile(
      textOptIn(paths),
      recordText ? "While this file exists, Hookscope records text.\n" : null,
      OWN,
    );
  const onlyText =
    draft.edits().every(({ path }) => path === textOptIn(paths)) && wrong.length + toAdd.length === 0;

  draft.removeHook(...wrong);
  for (const event of toAdd) draft.addHook(file, { event, handler });
  if (installed.length === 0) {
    const receipt = touchUpFrom(withoutObservers(draft.read(file) ?? ""), original);
    draft.writeFile(recorderFile(paths, RECEIPT), `${JSON.stringify(receipt)}\n`, OWN);
  }

  const privacy = (recordText ?? hadText) ? TEXT_ON : TEXT_OFF;
  if (onlyText)
    return { title: (recordText ?? hadText) ? "Record text" : "Stop recording text", notes: [privacy] };
  const obstacle = obstacleIn(draft.install);
  return {
    title: installed.length === 0 ? "Install the recorder" : "Update the recorder",
    notes: [
      `It adds one silent hook to each of ${OBSERVED_EVENTS.length} events, in every project. The hook only saves the event to a file, and works while Hookscope is not running.`,
      privacy,
      SPOOL_HOLDS,
    ],
    warnings: obstacle ? [obstacle] : [],
  };
}

function uninstall(draft: Draft): Edited {
  const { paths, host, hooks } = draft.install;
  const { installed } = coverageOf(draft.install);
  const file = paths.settings.user;
  if (installed.length > 0) {
    draft.removeHook(...installed);
    const receipt = touchUp.safeParse(readJson(recorderFile(paths, RECEIPT))).data;
    if (receipt) draft.writeFile(file, touchedUp(draft.read(file) ?? "", receipt));
  }
  // Hooks in other projects may be traced, so the tracer stays.
  const needed = hasTracer(draft) ? TRACER_SCRIPTS : [];
  const own = [...OBSERVER_SCRIPTS.filter((name) => !needed.includes(name)), RECEIPT];
  for (const name of own) draft.writeFile(recorderFile(paths, name), null, OWN);
  draft.writeFile(textOptIn(paths), null, OWN);
  return {
    title: "Uninstall the recorder",
    notes: [
      `What was recorded stays in Hookscope's history. Events that it has not read yet stay in ${showPath(host, spoolFolder(paths))}, which you may delete.`,
      ...(hooks.some(({ traced }) => traced)
        ? ["Traced hooks are still traced, until you stop that on their pages."]
        : []),
    ],
  };
}

export const editRecorder: Editor<"recorder"> = ({ installed, recordText, traceTyped }, { draft }) => {
  if (traceTyped) refuse("Typed hooks belong to OpenClaw's plugins, and Claude Code has none to trace.");
  return installed ? install(draft, recordText) : uninstall(draft);
};
