import { formatBytes } from "@/lib/text";
import { recorderStatus } from "@/server/openclaw/recorder/status";
import { counted } from "@/server/wording";
import { RECORDER_STATES } from "@/lib/recorder";
import { MARKS, placeText } from "./format";
import { lookAt } from "./look";
import { setUp, type CommonOptions } from "./options";
import { save, type SaveOptions } from "./save";
import { paint, plain, print, printJson } from "./terminal";

export function install(options: SaveOptions & { recordText?: boolean }): Promise<void> {
  return save(options, () => ({ kind: "recorder", installed: true, recordText: options.recordText }));
}

export function uninstall(options: SaveOptions): Promise<void> {
  return save(options, () => ({ kind: "recorder", installed: false }));
}

export async function status(options: CommonOptions): Promise<void> {
  const setup = await setUp(options);
  const { survey, evidence } = await lookAt(setup, undefined);
  const heard = setup.sample ? { recorder: evidence.recorder, refusal: null } : evidence.gateway;
  const recorder = recorderStatus(survey.install, heard);
  if (options.json) {
    printJson(recorder);
    return;
  }

  const { state, reason, outdated, recordText, dropped, folder, spool } = recorder;
  const { label, tone } = RECORDER_STATES[state];
  const place = (file: string) => placeText(setup.host, { file });
  const warn = (text: string) => print(`${paint("warning", "warning")} ${plain(text)}`);
  print(`${paint(tone, `${MARKS[tone]} ${label}`)}  ${plain(reason)}`);
  if (state === "absent") print("Run `hookscope recorder install` to add it.");
  else {
    print(`Folder        ${place(folder)}`);
    print(`Message text  ${recordText ? "recorded" : "not recorded"}`);
  }
  if (spool.bytes > 0) print(`Spool         ${place(spool.file)} (${formatBytes(spool.bytes)})`);
  if (dropped) warn(`It has dropped ${counted(dropped.count, "event")}: ${dropped.reason}`);
  if (outdated) warn("The installed copy is not this release's. `hookscope recorder install` updates it.");
}
