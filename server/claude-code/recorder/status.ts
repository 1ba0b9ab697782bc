import type { RecorderStatus } from "@/lib/recorder";
import { stat } from "@/server/files";
import { showPath, type Host } from "@/server/host";
import { code, codeList, counted } from "@/server/wording";
import type { Install } from "../model";
import { WHY_DROPPED } from "../timeline/notices";
import { coverageOf } from "./coverage";
import {
  copyOf,
  OBSERVER_SCRIPTS,
  recorderFile,
  recorderFolder,
  recordsText,
  spoolFolder,
  TRACER_SCRIPTS,
} from "./places";
import { droppedFrom, spoolBytes } from "./spool";

type Standing = Pick<RecorderStatus, "state" | "reason" | "fix">;

const installing = (label: string) => ({ label, intent: { kind: "recorder", installed: true } as const });

export const SPOOL_HOLDS =
  "Until Hookscope reads it, the spool holds each event's whole input, prompts and tool content included, for your account alone.";

/** Why Claude Code would run no hook of the user settings in this project. */
export function obstacleIn({ host, files, paths, switches }: Install): string | undefined {
  const skipped = files.find(({ path }) => path === paths.settings.user)?.skipped;
  if (skipped)
    return `Claude Code skips all of ${showPath(host, paths.settings.user)}, the recorder included. ${skipped.message}`;
  for (const name of ["disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"] as const) {
    const place = switches[name];
    if (place) return `${code(name)} in ${showPath(host, place.file)} stops the recorder too.`;
  }
}

function unwritable(host: Host, spool: string): string | undefined {
  const stats = stat(spool);
  if (!stats || (stats.isDirectory() && (stats.mode & 0o300) === 0o300)) return undefined;
  return `The recorder cannot write to ${showPath(host, spool)}. Delete that, and it is made afresh.`;
}

/** The observer makes the spool, and each record changes its time. */
function hasRecorded({ paths }: Install): boolean {
  const [spool, script] = [stat(spoolFolder(paths)), stat(recorderFile(paths, "observe.sh"))];
  return spool !== undefined && script !== undefined && spool.mtimeMs >= script.mtimeMs;
}

/** Costs a few small reads, and a `stat` for each record that waits. */
export function recorderStatus(install: Install): RecorderStatus {
  const { paths, host, hooks } = install;
  const spool = spoolFolder(paths);
  const { installed, wrong, unobserved } = coverageOf(install);
  const copy = copyOf(paths, OBSERVER_SCRIPTS);
  const oldTracer = hooks.some(({ traced }) => traced) && copyOf(paths, TRACER_SCRIPTS) !== "current";
  const outdated = installed.length > 0 && (copy === "outdated" || wrong.length > 0 || oldTracer);

  function standing(): Standing {
    if (installed.length === 0) {
      const reason = "The recorder is not installed, so events and the runs of untraced hooks are not seen.";
      return { state: "absent", reason, fix: installing("Install") };
    }
    if (copy === "missing") {
      const reason = "The settings name the recorder, but its files are missing. Install it again.";
      return { state: "blocked", reason, fix: installing("Repair") };
    }
    const obstacle = obstacleIn(install) ?? unwritable(host, spool);
    if (obstacle) return { state: "blocked", reason: obstacle };
    if (unobserved.length > 0) {
      const events = unobserved.length > 3 ? counted(unobserved.length, "event") : codeList(unobserved);
      const reason = `The recorder is missing from ${events} in the settings. Install it again.`;
      return { state: "partial", reason, fix: installing("Repair") };
    }
    const fix = outdated ? { fix: installing("Update") } : {};
    return hasRecorded(install)
      ? {
          state: "recording",
          reason: `The recorder sees the events of every project. ${SPOOL_HOLDS}`,
          ...fix,
        }
      : {
          state: "waiting",
          reason: `The recorder is installed, and waits for a first event. ${SPOOL_HOLDS}`,
          ...fix,
        };
  }

  const dropped = droppedFrom(spool);
  return {
    ...standing(),
    outdated,
    recordText: recordsText(paths),
    dropped: dropped && { count: dropped.count, reason: WHY_DROPPED },
    folder: recorderFolder(paths),
    spool: { file: spool, bytes: spoolBytes(spool) },
  };
}
