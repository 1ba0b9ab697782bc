import { isDeepStrictEqual } from "node:util";
import type { Problem } from "@/lib/problem";
import { stat } from "@/server/files";
import { code } from "@/server/wording";
import type { Facts } from "../assess";
import type { HookFolder } from "../discovery/folder";
import { listensTo } from "../events";
import type { GatewayView, HookLoad } from "../gateway/types";
import { legacyHandlers } from "../install";
import { isOn } from "../selection";
import type { Survey } from "../survey";
import type { Evidence } from "./rung";

/**
 * What the gateway holds, as far as its log and the files' times imply. It never says so itself: start-up
 * logs only a count, and a reload only that it succeeded.
 */
export interface Held {
  load: HookLoad;
  /** By HOOK.md's path, in load order. */
  hooks: Map<string, HookFolder>;
  /** Those that need a program which is newer than the load, and so may have been missing then. */
  doubtful: Set<string>;
  /** When this process first imported each helper and CommonJS handler, which no reload imports again. */
  imported: Map<string, number>;
  /** False when start-up counted more or fewer handlers than the files account for. */
  addsUp: boolean;
}

type HookCode = Pick<Facts, "folder" | "handler">;

export function anyNewer(files: string[], time: number): boolean {
  return files.some((file) => {
    const stats = stat(file);
    // Log times are whole milliseconds.
    return stats?.isFile() && Math.floor(stats.ctimeMs) > time;
  });
}

export function changedSince({ folder, handler }: HookCode, time: number): boolean {
  // Moving a folder sets its ctime alone. A handler that writes beside itself sets the mtime too.
  const { ctimeMs = 0, mtimeMs = 0 } = stat(folder.dir) ?? {};
  const wasMoved = ctimeMs > mtimeMs && Math.floor(ctimeMs) > time;
  return wasMoved || anyNewer([folder.manifestFile, ...(handler?.files ?? [])], time);
}

/** The gateway's own word that this hook's present code does not load, if it has given it. */
export function loadFailure(hook: HookCode, gateway: GatewayView | null): string | null {
  const { lastLoad, refusal } = gateway ?? {};
  const prefix = `Failed to load hook ${hook.folder.name}: `;
  if (refusal?.reason.includes(prefix) && !changedSince(hook, refusal.time)) {
    return refusal.reason.slice(refusal.reason.indexOf(prefix) + prefix.length);
  }
  const failure = lastLoad?.via === "start" && lastLoad.failures.find((it) => it.hook === hook.folder.name);
  return failure && !changedSince(hook, lastLoad.time) ? failure.reason : null;
}

/** The first answer for a load is kept, as it was made when the files were closest to what was loaded. */
export function inferHeld(survey: Survey, gateway: GatewayView, earlier: Held | null = null): Held | null {
  const load = survey.heardGateway ? gateway.lastLoad : null;
  if (!load) return null;
  if (earlier && isDeepStrictEqual(earlier.load, load)) return earlier;
  if (gateway.configApplied !== true && anyNewer([...survey.install.config.texts.keys()], load.time))
    return null;

  const failed = new Set(load.via === "start" ? load.failures.map(({ hook }) => hook) : []);
  const due = survey.gatewayHooks.filter(
    ({ folder, on, requirements }) =>
      on && requirements.eligible && !folder.inCode && !failed.has(folder.name),
  );
  const unchanged = due.filter((hook) => !changedSince(hook, load.time));
  const doubtful = unchanged.filter(({ requirements }) => anyNewer(requirements.programs, load.time));
  const certain = unchanged.filter((hook) => !doubtful.includes(hook));
  const cached = certain.flatMap(({ handler }) => handler?.cachedFiles ?? []);
  // A restart inside the process keeps them too.
  const { processStart = load.time } = gateway;
  const importedBefore = [...(earlier?.imported ?? [])].filter(([, time]) => time >= processStart);
  return {
    load,
    imported: new Map([...cached.map((file) => [file, load.time] as const), ...importedBefore]),
    hooks: new Map(certain.map(({ folder }) => [folder.manifestFile, folder])),
    doubtful: new Set(doubtful.map(({ folder }) => folder.manifestFile)),
    addsUp:
      load.via === "reload" ||
      (load.count >= certain.length && load.count <= due.length + legacyHandlers(survey.install.config)),
  };
}

/** The gateway remembers each hook that it has loaded, and fails a reload that still selects one that is gone. */
export function vanishedHooks({ install }: Survey, { held, recorder }: Evidence): Problem[] {
  const observed = recorder?.load?.handlers.flatMap(({ hook, manifestFile }) =>
    hook !== null && manifestFile && !stat(manifestFile) ? [hook] : [],
  );
  const inferred = [...(held?.hooks.values() ?? [])]
    .filter((folder) => isOn(install.selection, folder) && !stat(folder.manifestFile))
    .map(({ name }) => name);
  return (observed ?? inferred).map((name) => ({
    code: "hook-vanished",
    severity: "warning",
    summary: `${code(name)} is gone, but still loaded`,
    message: `The files of ${code(name)} are gone, but the gateway still runs it${install.rules.reloadsHooks ? ", and rejects every reload that selects it. Remove its entry, or restart the gateway" : " until it is restarted"}.`,
  }));
}

/** The hooks that were due to run for an event, in order: the gateway calls a family's listeners first. */
export function expectedHooks(held: Held | null, event: string, time: number): string[] {
  if (!held?.addsUp || time < held.load.time) return [];
  const listeners = [...held.hooks.values()].filter(({ manifest }) => listensTo(manifest.events, event));
  const isExact = ({ manifest }: HookFolder) => Number(manifest.events.includes(event));
  return listeners.sort((a, b) => isExact(a) - isExact(b)).map(({ name }) => name);
}
