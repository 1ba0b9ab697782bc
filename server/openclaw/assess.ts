import { FileCache } from "@/server/file-cache";
import type { Host } from "@/server/host";
import type { Entry } from "./config/schema";
import { lacksOnlyHandler, type HookFolder } from "./discovery/folder";
import type { GatewayHook, GatewayView } from "./gateway/types";
import { checkHandler, type HandlerCheck } from "./handler/check";
import type { Install } from "./install";
import { loadFailure } from "./ladder/held";
import { checkRequirements, type RequirementStatus } from "./requirements";
import { enablementOf, isOn, isSelected, type Enablement } from "./selection";

/** Where a folder stands with the gateway. */
export type Standing =
  | { is: "found"; hides: HookFolder[] }
  | { is: "shadowed"; by: HookFolder }
  | { is: "elsewhere"; agent: string }
  | { is: "skipped" };

/** What is true of one hook, before any of it is put into words. */
export interface Facts {
  folder: HookFolder;
  standing: Standing;
  entry: Entry | undefined;
  requirements: RequirementStatus;
  enablement: Enablement;
  selected: boolean;
  on: boolean;
  handler: HandlerCheck | null;
  /** The gateway's reason, if it has tried this very code and failed to load it. */
  failure: string | null;
  /** The config asks for it by name, or selects it where OpenClaw is meant to find it. */
  meantToRun: boolean;
  /** At the gateway's next start. Null where files cannot tell. */
  willLoad: boolean | null;
  /** A reload would fail on it if it were on. Start-up is more forgiving. */
  breaksReload: boolean;
}

export const handlerChecks = new FileCache<HandlerCheck>();

/** Each look through the folders makes new objects, so a draft's survey need not ask the disk again. */
const checksByFolder = new WeakMap<HookFolder, HandlerCheck>();

function handlerOf(folder: HookFolder, { drafts }: Host): HandlerCheck | null {
  const [path, { exportName }] = [folder.handlerFile, folder.manifest];
  if (!path || folder.inCode) return null;
  const check =
    checksByFolder.get(folder) ??
    handlerChecks.get(
      path,
      () => checkHandler({ path, exportName }),
      ({ files }) => files,
      exportName,
    );
  checksByFolder.set(folder, check);
  return check.files.some((file) => drafts?.has(file)) ? checkHandler({ path, exportName, drafts }) : check;
}

/** Such hooks come with something else, so an open selection does not mean that anyone wants them. */
const BYSTANDERS = [
  "in-skill",
  "not-in-pack",
  "broken-pack",
  "plugin-off",
  "native-plugin",
  "too-deep",
  "wrong-place",
];

export function assess(
  folder: HookFolder,
  standing: Standing,
  install: Install,
  gateway: GatewayView | null,
  listing?: GatewayHook,
): Facts {
  const { selection, config } = install;
  const { manifest, skip } = folder;
  const entry = selection.entries.get(folder.key);
  const requirements = checkRequirements(manifest, entry, config, listing);
  const handler = handlerOf(folder, install.host);
  const { drafts } = install.host;
  // What the gateway said of the code on disk does not hold for a draft of it.
  const isDrafted = [folder.manifestFile, folder.handlerFile].some((file) => file && drafts?.has(file));
  const logged = standing.is === "found" && !isDrafted ? loadFailure({ folder, handler }, gateway) : null;
  const failure = logged && install.mask(logged);
  const on = isOn(selection, folder);

  const isBystander = standing.is === "shadowed" || (skip !== null && BYSTANDERS.includes(skip.why));
  const { tooLong, yamlFault } = manifest.written;
  const cannotRegister =
    (manifest.events.length === 0 && !tooLong) || handler?.imports === "no" || failure !== null;
  const isUncertain =
    tooLong ||
    install.unknownKeys.length > 0 ||
    requirements.unknown.length > 0 ||
    handler?.imports === "unknown";
  const isStopped = standing.is !== "found" || !on || !requirements.eligible || cannotRegister;
  return {
    folder,
    standing,
    entry,
    requirements,
    enablement: enablementOf(selection, folder),
    selected: isSelected(selection, folder),
    on,
    handler,
    failure,
    meantToRun: on && (!isBystander || (standing.is === "skipped" && entry !== undefined)),
    willLoad: isStopped ? false : isUncertain ? null : true,
    breaksReload:
      install.rules.reloadsHooks &&
      !folder.inCode &&
      (cannotRegister || yamlFault !== null || lacksOnlyHandler(folder)),
  };
}
