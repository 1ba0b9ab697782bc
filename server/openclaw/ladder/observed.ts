// What the recorder sees the gateway's process hold.
import type { HeldHandler, RecorderState } from "@/recorder/openclaw/format";
import { realPath } from "@/server/files";
import type { HookFolder } from "../discovery/folder";

export type ObservedLoad = NonNullable<RecorderState["load"]>;

/** `maybe`: a handler that the recorder cannot name may be this hook's. */
export type Holding = { is: "held"; handler: HeldHandler } | { is: "maybe" | "absent" };

function isHandlerOf(handler: HeldHandler, folder: HookFolder): boolean {
  if (handler.hook !== folder.name) return false;
  if (folder.inCode) return handler.plugin === folder.root.pluginId;
  const file = handler.manifestFile;
  // Two folders may have one name, and the gateway may know a folder by another path.
  return (
    file !== undefined &&
    (file === folder.manifestFile || (realPath(file) ?? file) === realPath(folder.manifestFile))
  );
}

export function holdingOf(folder: HookFolder, { handlers }: ObservedLoad): Holding {
  const handler = handlers.find((it) => isHandlerOf(it, folder));
  if (handler) return { is: "held", handler };
  const mayBe = ({ hook, candidates, events }: HeldHandler) =>
    hook === null &&
    (candidates?.length
      ? candidates.includes(folder.name)
      : events.some((event) => folder.manifest.events.includes(event)));
  return { is: handlers.some(mayBe) ? "maybe" : "absent" };
}
