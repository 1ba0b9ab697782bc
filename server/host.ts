import os from "node:os";
import path from "node:path";
import { isInside } from "./files";

export type Variables = Readonly<Record<string, string | undefined>>;

/** The surroundings in which a watched program would start. Passed around so that one process can read any install. */
export interface Host {
  env: Variables;
  cwd: string;
  /** Texts that stand in for files on disk, null for no file. This is how a change is tried before it is made. */
  drafts?: ReadonlyMap<string, string | null>;
  /** The version that the program gave while it ran, for when its package cannot be found. */
  runningVersion?: () => string | null;
}

/** A variable's value, where a blank one counts as unset. */
export function setting({ env }: Host, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

export function userHome(host: Host): string {
  return path.resolve(host.cwd, setting(host, "HOME") ?? setting(host, "USERPROFILE") ?? os.homedir());
}

/** A path as a user gave it, made absolute, with `~` standing for `home`. */
export function expandPath(host: Host, given: string, home = userHome(host)): string {
  const expanded = given.trim().replace(/^~(?=$|[\\/])/, () => home);
  return path.resolve(host.cwd, expanded);
}

/** A path with the home folder as `~`. */
export function shortPath(host: Host, file: string): string {
  const home = userHome(host);
  return isInside(home, file) ? path.join("~", path.relative(home, file)) : file;
}

/** A path for a message. */
export function showPath(host: Host, file: string): string {
  return `\`${shortPath(host, file)}\``;
}
