import path from "node:path";
import { PLUGIN_ID, type RecorderConfig } from "@/recorder/openclaw/format";
import { touchUpFrom } from "@/server/changes/touch-up";
import { refuse } from "@/server/errors";
import { isInside, stat } from "@/server/files";
import { showPath } from "@/server/host";
import { writtenValue } from "../config/assign";
import { ALLOW_KEY } from "../config/keys";
import type { Config } from "../config/read";
import { openClawHome } from "../host";
import type { Install } from "../install";
import { Draft } from "../intents/draft";
import type { Edited } from "../intents/edit";
import {
  isLeftOutOfAllowlist,
  isRecorderId,
  listingsOf,
  obstaclesIn,
  recordsText,
  tracesTyped,
} from "./configured";
import { copyIn, PLUGIN_FILES, pluginFile, SHIPPED_FOLDER } from "./files";
import { ENTRY_KEY, LOAD_PATHS_KEY, receiptFile, recorderFolder, spoolFile } from "./places";
import type { Receipt } from "./receipt";
import { CONTAINERS, unlist, writtenList } from "./uninstall";

const RECORDED =
  "It records each event with the ids of its session, channel and sender, and each handler's duration, errors and replies. It never records config or credentials.";
const TEXT_ON = "Message text and transcripts will be recorded, and can be searched and exported.";
const TEXT_OFF = "Message text and transcripts will not be recorded, only their length.";
const TYPED_ON =
  "Plugins' typed hooks will be traced: which plugin blocked or changed a call, the tool's name, the reason and the names of the changed fields. Their results stay as they are.";
const TYPED_OFF = "Plugins' typed hooks will be listed, but not traced. What is recorded already stays.";
const TYPED_TEXT =
  "The prompts, tool inputs and tool results that typed hooks are given will be recorded too.";
const TYPED_NO_TEXT = "The values of prompts, tool inputs and tool results will not be recorded.";

/** OpenClaw blocks a plugin that another user owns, and could not read an owner-only one. */
function refuseOtherOwner({ paths, host }: Install) {
  const [owner, user] = [stat(paths.stateDir)?.uid, process.getuid?.()];
  if (owner === undefined || user === undefined || owner === user) return;
  refuse(
    `${showPath(host, paths.stateDir)} belongs to another user (uid ${owner}), whose gateway could not load a plugin of yours. Run Hookscope as that user.`,
  );
}

/** From `~` where it can be, so that the config also holds where the home folder is mounted elsewhere. */
function spelled(folder: string, { host }: Config): string {
  const home = openClawHome(host);
  return isInside(home, folder) ? path.join("~", path.relative(home, folder)) : folder;
}

function list(draft: Draft, folder: string, { recordText, traceTyped }: RecorderConfig) {
  const { config } = draft;
  const append = (keys: string[], item: string) => ({ keys, value: [...writtenList(draft, keys), item] });
  const movesText = recordText !== undefined && recordText !== recordsText(config);
  const movesTyped = traceTyped !== undefined && traceTyped !== tracesTyped(config);
  draft.assign([
    ...(isLeftOutOfAllowlist(config) ? [append(ALLOW_KEY, PLUGIN_ID)] : []),
    ...(listingsOf(folder, config).length === 0 ? [append(LOAD_PATHS_KEY, spelled(folder, config))] : []),
    { keys: [...ENTRY_KEY, "enabled"], value: true },
    ...(movesText ? [{ keys: [...ENTRY_KEY, "config", "recordText"], value: recordText }] : []),
    ...(movesTyped ? [{ keys: [...ENTRY_KEY, "config", "traceTyped"], value: traceTyped }] : []),
  ]);
}

/** Tries uninstalling at once, and notes where the result differs from the files as they were. */
function receiptFor(install: Install, installed: Config): Receipt {
  const { config, paths } = install;
  const found = CONTAINERS.filter((keys) => writtenValue(config, keys) !== undefined);
  const facts = {
    found: found.map((keys) => keys.join(".")),
    wasAllowed: config.settings.plugins?.allow?.some(isRecorderId) ?? false,
  };
  const trial = new Draft({ ...install, config: installed });
  unlist(trial, recorderFolder(paths), facts);
  const touchUps = trial.edits().flatMap(({ path: file, after }) => {
    const original = config.texts.get(file) ?? null;
    return after === null || after === original ? [] : [[file, touchUpFrom(after, original)] as const];
  });
  return { ...facts, touchUps: Object.fromEntries(touchUps) };
}

export function installRecorder(draft: Draft, install: Install, choices: RecorderConfig): Edited {
  const { config, paths, host } = install;
  const folder = recorderFolder(paths);
  const isNew = listingsOf(folder, config).length === 0;
  refuseOtherOwner(install);

  // Files are written in the order in which a draft first touches them, and the config must come last.
  for (const name of PLUGIN_FILES) {
    const text =
      pluginFile(SHIPPED_FOLDER, name) ??
      refuse(
        `This copy of Hookscope lacks ${showPath(host, path.join(SHIPPED_FOLDER, name))}. Install or build it again.`,
      );
    draft.write(path.join(folder, name), text);
  }
  if (isNew) draft.write(receiptFile(paths), null);
  list(draft, folder, choices);
  if (isNew)
    draft.write(receiptFile(paths), `${JSON.stringify(receiptFor(install, draft.config), null, 2)}\n`);

  const [hadText, hasText] = [recordsText(config), recordsText(draft.config)];
  const textNote = hasText ? TEXT_ON : TEXT_OFF;
  const [hadTyped, hasTyped] = [tracesTyped(config), tracesTyped(draft.config)];
  const typedNotes = [
    ...(hadTyped === hasTyped ? [] : [hasTyped ? TYPED_ON : TYPED_OFF]),
    ...(hasTyped ? [hasText ? TYPED_TEXT : TYPED_NO_TEXT] : []),
  ];
  const shared = { hooks: [], warnings: obstaclesIn(draft.config).map(({ reason }) => reason) };
  if (isNew) {
    const where = `Unless you export traces, records stay on this machine, in owner-only files under ${showPath(host, path.dirname(spoolFile(paths)))} and in Hookscope's history.`;
    return { ...shared, title: "Install the recorder", notes: [RECORDED, textNote, ...typedNotes, where] };
  }
  if (hadText !== hasText) {
    return hasText
      ? { ...shared, title: "Record message text", notes: [textNote, ...typedNotes] }
      : {
          ...shared,
          title: "Stop recording message text",
          notes: [
            textNote,
            ...typedNotes,
            "Text that is recorded already stays in the history and in the spool.",
          ],
        };
  }
  if (hadTyped !== hasTyped) {
    return {
      ...shared,
      title: hasTyped ? "Trace typed hooks" : "Stop tracing typed hooks",
      notes: typedNotes,
    };
  }
  const verb = copyIn(folder) === "outdated" ? "Update" : draft.edits().length > 0 ? "Repair" : "Install";
  return { ...shared, title: `${verb} the recorder` };
}
