import path from "node:path";
import type { Json } from "@/lib/settings";
import { PLUGIN_ID } from "@/recorder/openclaw/format";
import { touchedUp } from "@/server/changes/touch-up";
import { showPath } from "@/server/host";
import { writtenValue } from "../config/assign";
import { ALLOW_KEY } from "../config/keys";
import type { Install } from "../install";
import type { Draft } from "../intents/draft";
import type { Edited } from "../intents/edit";
import { isRecorderId, listingsOf } from "./configured";
import { PLUGIN_FILES } from "./files";
import { ENTRY_KEY, LOAD_PATHS_KEY, receiptFile, recorderFolder, spoolFile } from "./places";
import { readReceipt, type Receipt } from "./receipt";

/** What installing may have to create, innermost first. */
export const CONTAINERS = [LOAD_PATHS_KEY, ["plugins", "load"], ["plugins", "entries"], ["plugins"]];

export const writtenList = ({ config }: Draft, keys: string[]) =>
  (writtenValue(config, keys) ?? []) as Json[];

function dropItems(draft: Draft, keys: string[], positions: number[]) {
  const value = writtenList(draft, keys).filter((_, index) => !positions.includes(index));
  if (positions.length > 0) draft.assign([{ keys, value }]);
}

/** Takes out of the config what installing put in. */
export function unlist(draft: Draft, folder: string, { found, wasAllowed }: Omit<Receipt, "touchUps">): void {
  const listings = listingsOf(folder, draft.config);
  if (listings.length === 0 && writtenValue(draft.config, ENTRY_KEY) === undefined) return;
  dropItems(draft, LOAD_PATHS_KEY, listings);
  draft.assign([{ keys: ENTRY_KEY, value: undefined }]);

  const allow = draft.config.settings.plugins?.allow ?? [];
  const own = allow.flatMap((id, index) => (isRecorderId(id) ? [index] : []));
  if (!wasAllowed && allow.some((id) => id.trim() && !isRecorderId(id))) dropItems(draft, ALLOW_KEY, own);

  for (const keys of CONTAINERS.filter((it) => !found.includes(it.join(".")))) {
    const value = writtenValue(draft.config, keys);
    if (value && Object.keys(value).length === 0) draft.assign([{ keys, value: undefined }]);
  }
}

export function uninstallRecorder(draft: Draft, { paths, host }: Install): Edited {
  const folder = recorderFolder(paths);
  const receipt = readReceipt(receiptFile(paths));
  unlist(draft, folder, receipt);
  for (const { path: file, after } of draft.edits()) {
    const touchUp = receipt.touchUps[file];
    if (touchUp && after !== null) draft.write(file, touchedUp(after, touchUp));
  }
  // After the config, which must never name a plugin that is not there.
  for (const name of PLUGIN_FILES) draft.write(path.join(folder, name), null);
  draft.write(receiptFile(paths), null);

  const staysAllowed = !receipt.wasAllowed && draft.config.settings.plugins?.allow?.some(isRecorderId);
  const notes = [
    `What was recorded stays in Hookscope's history, and in the spool at ${showPath(host, path.dirname(spoolFile(paths)))}, which you may delete.`,
    ...(staysAllowed
      ? [`\`${PLUGIN_ID}\` stays in \`plugins.allow\`, because an empty list would allow every plugin.`]
      : []),
  ];
  return { title: "Uninstall the recorder", hooks: [], notes };
}
