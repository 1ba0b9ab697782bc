import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync } from "node:fs";
import path from "node:path";
import { MAX_EDIT_BYTES, type FileRole, type OpenedFile, type OpenedHook } from "@/lib/editor";
import { errnoOf, messageOf } from "@/server/errors";
import { stat } from "@/server/files";
import { code } from "@/server/wording";
import { HANDLER_NAMES, refusalOf, type FileRefusal, type HookFolder } from "../discovery/folder";
import type { Install } from "../install";
import { packOf } from "../packs/list";
import { knownSecrets } from "../secrets";
import { shownText } from "./draft-text";

const NEW_HANDLER =
  "export default async function handler(event) {\n  console.log(event.type, event.action);\n}\n";

const newDocument = (name: string) =>
  `---\nname: ${JSON.stringify(name)}\ndescription: ""\nmetadata:\n  openclaw:\n    events: ["command:new"]\n---\n`;

const REFUSALS: Partial<Record<FileRefusal, string>> = {
  "links-outside": "is a link to a file outside the hook's folder. Put the file itself in its place",
  "hard-link": "is a hard link, which OpenClaw refuses. Put a copy in its place",
  unreadable: "is a folder, or a link that leads nowhere. Remove it first",
};

/** `stored` is null if there is no such file. */
type StoredFile = { path: string } & ({ stored: string | null } | { refusal: string });

const isTaken = (file: string) => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

function pathOf({ dir, manifestFile, handlerFile }: HookFolder, role: FileRole): string {
  if (role === "document") return manifestFile;
  return (
    handlerFile ??
    HANDLER_NAMES.map((name) => path.join(dir, name)).find(isTaken) ??
    path.join(dir, "handler.ts")
  );
}

export function readStored(folder: HookFolder, role: FileRole): StoredFile {
  const file = pathOf(folder, role);
  const refused = (why: string) => ({ path: file, refusal: `${code(path.basename(file))} ${why}.` });
  if (folder.inCode && role === "document")
    return { path: file, refusal: "A hook that a plugin registers in code has no `HOOK.md`." };
  try {
    if (!isTaken(file)) return { path: file, stored: null };
    const refusal = refusalOf(folder.dir, file);
    if (refusal) return refused(REFUSALS[refusal] ?? "cannot be read");
    if ((stat(file)?.size ?? 0) > MAX_EDIT_BYTES)
      return refused("is over 256 KiB, the most that this editor takes. Edit it in another");
    const bytes = readFileSync(file);
    // UTF-16 with no BOM can be valid UTF-8, but is full of zeros.
    return isUtf8(bytes) && !bytes.includes(0)
      ? { path: file, stored: bytes.toString() }
      : refused("is not UTF-8, and editing it here would damage its text. Save it as UTF-8 first");
  } catch (error) {
    return refused(`cannot be read (${errnoOf(error) ?? messageOf(error)})`);
  }
}

export function whyUneditable({ root, skip }: HookFolder): string | null {
  if (root.source === "bundled")
    return "This hook comes with OpenClaw, whose next update would replace an edit.";
  if (root.source === "plugin")
    return `This hook comes with the plugin ${code(root.pluginId ?? "")}, whose next update would replace an edit.`;
  if (skip?.why === "linked-folder" || skip?.why === "outside-pack")
    return "This hook's folder leads out of the place that OpenClaw scans, so nothing is written to it.";
  return skip?.why === "missing-from-pack" ? "This hook's folder is not there." : null;
}

export function openHook(folder: HookFolder, install: Install): OpenedHook {
  const secrets = knownSecrets(install.config);
  function open(role: FileRole, starter: string): OpenedFile {
    const file = readStored(folder, role);
    if ("refusal" in file) return { ...file, text: "", starter: null };
    const text = shownText(file.stored ?? "", secrets);
    return { path: file.path, text, starter: file.stored === null ? starter : null, refusal: null };
  }
  const locked = whyUneditable(folder);
  return {
    handler: open("handler", NEW_HANDLER),
    document: open("document", newDocument(folder.name)),
    locked,
    pack: locked ? null : packOf(folder, install),
  };
}
