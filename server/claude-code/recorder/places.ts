import path from "node:path";
import { readText, stat } from "@/server/files";
import { PACKAGE_DIR } from "@/server/package";
import type { Paths } from "../model";

type Config = Pick<Paths, "configDir">;

export const OBSERVER_SCRIPTS = ["observe.sh", "make-room.sh"];
export const TRACER_SCRIPTS = ["trace.sh", "make-room.sh"];

/** In Claude Code's own folder, so that it outlives an upgrade or a move of Hookscope. */
export const recorderFolder = ({ configDir }: Config) => path.join(configDir, "hookscope");

export const recorderFile = (paths: Config, name: string) => path.join(recorderFolder(paths), name);

export const spoolFolder = (paths: Config) => recorderFile(paths, "spool");

/** Text is recorded while this file exists. */
export const textOptIn = (paths: Config) => recorderFile(paths, "record-text");

/** The opt-in does not reach back to events that were already waiting in the spool. */
export function recordsText(paths: Config, time = Infinity): boolean {
  const optIn = stat(textOptIn(paths));
  return optIn !== undefined && Math.floor(optIn.mtimeMs) <= time;
}

/** A checkout may have given it CRLF, which no shell can run. */
export function shippedScript(name: string): string {
  const file = path.join(PACKAGE_DIR, "recorder", "claude-code", name);
  const text = readText(file);
  if (text === undefined) throw new Error(`${file} is missing. Install Hookscope again.`);
  return text.replaceAll("\r\n", "\n");
}

export function copyOf(paths: Config, scripts: string[]): "missing" | "outdated" | "current" {
  const installed = scripts.map((name) => readText(recorderFile(paths, name)));
  if (installed.includes(undefined)) return "missing";
  return scripts.every((name, index) => shippedScript(name) === installed[index]) ? "current" : "outdated";
}
