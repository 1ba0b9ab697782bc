import { isDeepStrictEqual } from "node:util";
import { stat } from "@/server/files";
import type { Facts } from "./assess";
import type { HookFolder } from "./discovery/folder";
import { listensTo } from "./events";
import type { GatewayView, HookLoad } from "./gateway/types";
import type { Survey } from "./survey";

/**
 * What the gateway holds, as far as its log and the files' times imply. It never says so itself: start-up
 * logs only a count, and a reload only that it succeeded.
 */
export interface Held {
  load: HookLoad;
  /** By HOOK.md's path, in load order. */
  hooks: Map<string, HookFolder>;
  /** False when start-up counted more or fewer handlers than the files account for. */
  addsUp: boolean;
}

const lastChange = (files: (string | null)[]) =>
  Math.max(0, ...files.map((file) => (file && stat(file)?.ctimeMs) || 0));

export function changedSince({ manifestFile, handlerFile }: HookFolder, time: number): boolean {
  // Log times are whole milliseconds.
  return Math.floor(lastChange([manifestFile, handlerFile])) > time;
}

/** The gateway's own word that this hook's present code does not load, if it has given it. */
export function loadFailure(folder: HookFolder, gateway: GatewayView | null): string | null {
  const { lastLoad, refusal } = gateway ?? {};
  const prefix = `Failed to load hook ${folder.name}: `;
  if (refusal?.reason.includes(prefix) && !changedSince(folder, refusal.time)) {
    return refusal.reason.slice(refusal.reason.indexOf(prefix) + prefix.length);
  }
  const failure = lastLoad?.via === "start" && lastLoad.failures.find(({ hook }) => hook === folder.name);
  return failure && !changedSince(folder, lastLoad.time) ? failure.reason : null;
}

/** The first answer for a load is kept, as it was made when the files were closest to what was loaded. */
export function inferHeld(survey: Survey, gateway: GatewayView, earlier: Held | null = null): Held | null {
  const load = survey.heardGateway ? gateway.lastLoad : null;
  if (!load) return null;
  if (earlier && isDeepStrictEqual(earlier.load, load)) return earlier;
  const configIsNewer = Math.floor(lastChange([...survey.install.config.texts.keys()])) > load.time;
  if (configIsNewer && gateway.configApplied !== true) return null;

  const failed = new Set(load.via === "start" ? load.failures.map(({ hook }) => hook) : []);
  const wasDue = ({ folder, on, requirements }: Facts) =>
    on && requirements.eligible && !folder.inCode && !failed.has(folder.name);
  const due = survey.gatewayHooks.filter(wasDue).map(({ folder }) => folder);
  const unchanged = due.filter((folder) => !changedSince(folder, load.time));
  return {
    load,
    hooks: new Map(unchanged.map((folder) => [folder.manifestFile, folder])),
    addsUp: load.via === "reload" || (load.count >= unchanged.length && load.count <= due.length),
  };
}

/** The hooks that were due to run for an event, in order: the gateway calls a family's listeners first. */
export function expectedHooks(held: Held | null, event: string, time: number): string[] {
  if (!held?.addsUp || time < held.load.time) return [];
  const listeners = [...held.hooks.values()].filter(({ manifest }) => listensTo(manifest.events, event));
  const isExact = ({ manifest }: HookFolder) => Number(manifest.events.includes(event));
  return listeners.sort((a, b) => isExact(a) - isExact(b)).map(({ name }) => name);
}
