import path from "node:path";
import type { Config } from "../config/read";
import { noManifest, readManifest } from "../hook-md/manifest";
import { HANDLER_NAMES, lacksOnlyHandler, withManifest, type HookFolder, type Root } from "./folder";
import type { Scan } from "./scan";

/** With a readable HOOK.md, only a missing handler is left to hold such a folder back. */
function withDocument(folder: HookFolder): HookFolder {
  if (folder.skip?.why !== "no-manifest" && folder.skip?.why !== "manifest-refused") return folder;
  return { ...folder, skip: folder.handlerFile ? null : { why: "no-handler", scripts: [] } };
}

/** A scan as it would be with the drafts written: folders edited, added and removed. */
export function withDrafts(scan: Scan, root: Root, { host: { drafts }, followed: { rules } }: Config): Scan {
  if (!drafts) return scan;

  const drafted = (folder: HookFolder): HookFolder[] => {
    const text = drafts.get(folder.manifestFile);
    if (text === null) return [];
    const read = text === undefined ? folder : withManifest(withDocument(folder), readManifest(text, rules));
    if (!lacksOnlyHandler(read)) return [read];
    const handlerFile = HANDLER_NAMES.map((name) => path.join(folder.dir, name)).find(
      (file) => typeof drafts.get(file) === "string",
    );
    return [handlerFile ? { ...read, handlerFile, skip: null } : read];
  };

  const known = new Set(scan.folders.map(({ manifestFile }) => manifestFile));
  const added = [...drafts.keys()]
    .filter((file) => path.basename(file) === "HOOK.md" && !known.has(file))
    .map((manifestFile) => ({ manifestFile, dir: path.dirname(manifestFile) }))
    .filter(({ dir }) => path.dirname(dir) === root.dir)
    .map((place) =>
      withManifest(
        { ...place, root, handlerFile: null, skip: { why: "no-handler", scripts: [] } },
        noManifest(),
      ),
    );
  return { ...scan, folders: [...scan.folders, ...added].flatMap(drafted) };
}
