import type { Command } from "commander";
import type { HookReport } from "@/lib/hook";
import type { ProgramId } from "@/lib/status";
import type { Commands } from "./cli/commands";
import type { CommonOptions } from "./cli/options";
import type { Runtime, RuntimeOptions } from "./runtime";

/** A target that can be opened. */
export interface Offer {
  /** What `?target=` takes. It is the program's id, or starts with that and a colon. */
  key: string;
  /** Another key that leads here. */
  alias?: string;
  /** What tells it from the program's other targets. */
  detail: string;
  /** Why it can no longer be shown, if that is so. Asked on each request. */
  whyGone?: () => string | null;
  /** Its events are read only while it is open, so it opens with the console, as a program's default does. */
  startsWithConsole?: true;
  start(options: RuntimeOptions): Promise<Runtime>;
  /** Its report, with nothing left running. A target without this is started to have its problems counted. */
  glance?(options: RuntimeOptions): Promise<HookReport>;
}

/** What there is of one program on this machine. */
export interface Site {
  isInstalled: boolean;
  /** Whether it has targets on other machines, which the console serves even if it is not installed here. */
  hasRemotes?: boolean;
  lookedIn: string[];
  /** The folder that its settings are read from. */
  dir: string;
  /** Its default comes first. */
  offers(): Promise<Offer[]>;
}

/**
 * A program whose hooks Hookscope watches. Every command loads all of these, so each imports the bulk of
 * its code only when that is called.
 */
export interface Program {
  id: ProgramId;
  name: string;
  /** Reads no file's content. */
  locate(options: CommonOptions): Site;
  /** A target that lays out sample files in `home` when it starts. Other programs' samples may be there too. */
  demo(home: string): Offer;
  commands: Commands;
  /** Adds the commands and flags that only this program has. Using one of them chooses the program. */
  extendCli(cli: Command): void;
}
