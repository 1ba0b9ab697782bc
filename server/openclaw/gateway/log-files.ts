import { tmpdir } from "node:os";
import path from "node:path";
import { listFolder } from "@/server/files";

export interface LogSettings {
  /** The config's `logging.file`, made absolute. */
  configured: string | undefined;
  profile: string | null;
  env: Readonly<Record<string, string | undefined>>;
}

/** A configured file with such a name is not used as it stands: the gateway puts in each day's date. */
const DATED_NAME = /^openclaw-(\d{4}-\d\d-\d\d|YYYY-MM-DD)\.log$/;
/** A full `x.log` becomes `x.1.log`, and so on up to `x.5.log`. */
const ROTATIONS = [".5", ".4", ".3", ".2", ".1", ""];

/** The log files of this install's gateway that exist now, rotated ones included, oldest first. */
export function gatewayLogFiles(settings: LogSettings): string[] {
  const file = settings.configured;
  const found = gatewayLogDirs(settings).flatMap((dir) => {
    const names = new Set(listFolder(dir).map(({ name }) => name));
    const logs =
      file && !DATED_NAME.test(path.basename(file))
        ? [path.basename(file)]
        : datedLogs(names, file ? "openclaw" : prefixFor(settings.profile));
    return logs.map((log) => ({
      log,
      files: rotationsOf(log)
        .filter((name) => names.has(name))
        .map((name) => path.join(dir, name)),
    }));
  });
  return found.toSorted((a, b) => a.log.localeCompare(b.log)).flatMap(({ files }) => files);
}

/** The folders in which those files appear. They may not exist yet. */
function gatewayLogDirs(settings: LogSettings): string[] {
  const file = settings.configured;
  if (file) return [path.dirname(file)];
  const temp = settings.env.TMPDIR ?? tmpdir();
  const uid = process.getuid?.();
  if (uid === undefined) return [path.join(temp, "openclaw")];
  // The gateway falls back to the second when the first is not safely its own.
  return ["/tmp/openclaw", path.join(temp, `openclaw-${uid}`)];
}

function datedLogs(names: Set<string>, prefix: string): string[] {
  const pattern = new RegExp(String.raw`^(${prefix}-\d{4}-\d\d-\d\d)(\.\d)?\.log$`);
  const days = [...names].flatMap((name) => pattern.exec(name)?.[1] ?? []);
  return [...new Set(days)].map((day) => `${day}.log`);
}

/** OpenClaw escapes a profile's name so that it stays distinct on a file system that ignores case. */
function prefixFor(profile: string | null): string {
  if (!profile || profile.toLowerCase() === "default") return "openclaw";
  const escaped = profile.replace(/[^a-z0-9]/gu, (char) => {
    if (char === "-") return "--";
    if (char === "_") return "-0";
    return /[A-Z]/.test(char) ? `-1${char.toLowerCase()}` : `-2${(char.codePointAt(0) ?? 0).toString(16)}-`;
  });
  return `openclaw-${escaped}`;
}

function rotationsOf(log: string): string[] {
  const { name, ext } = path.parse(log);
  return ROTATIONS.map((rotation) => name + rotation + ext);
}
