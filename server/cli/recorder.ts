import { RECORDER_STATES } from "@/lib/recorder";
import { formatBytes } from "@/lib/text";
import { counted } from "@/server/wording";
import type { Commands } from "./commands";
import { MARKS, placeText } from "./format";
import type { CommonOptions } from "./options";
import { save, type OpenDesk, type SaveOptions } from "./save";
import { paint, plain, print, printJson } from "./terminal";

export function install(
  open: OpenDesk,
  options: SaveOptions & { recordText?: boolean; traceTyped?: boolean },
): Promise<void> {
  const { recordText, traceTyped } = options;
  return save(open, options, () => ({ kind: "recorder", installed: true, recordText, traceTyped }));
}

export function uninstall(open: OpenDesk, options: SaveOptions): Promise<void> {
  return save(open, options, () => ({ kind: "recorder", installed: false }));
}

export async function status(read: Commands["recorderStatus"], options: CommonOptions): Promise<void> {
  const { host, recorder } = await read(options);
  if (options.json) {
    printJson(recorder);
    return;
  }

  const { state, reason, outdated, recordText, traceTyped, dropped, folder, spool } = recorder;
  const { label, tone } = RECORDER_STATES[state];
  const place = (file: string) => placeText(host, { file });
  const warn = (text: string) => print(`${paint("warning", "warning")} ${plain(text)}`);
  print(`${paint(tone, `${MARKS[tone]} ${label}`)}  ${plain(reason)}`);
  if (state === "absent") print("Run `hookscope recorder install` to add it.");
  else {
    print(`Folder  ${place(folder)}`);
    print(`Text    ${recordText ? "recorded" : "not recorded, only its length"}`);
    if (traceTyped !== undefined) print(`Typed   ${traceTyped ? "traced" : "listed, not traced"}`);
  }
  if (spool.bytes > 0) print(`Spool   ${place(spool.file)} (${formatBytes(spool.bytes)})`);
  if (dropped) warn(`It has dropped ${counted(dropped.count, "event")}: ${dropped.reason}`);
  if (outdated) warn("The installed copy is not this release's. `hookscope recorder install` updates it.");
}
