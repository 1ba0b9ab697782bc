import type { HookFiles, SourceFile } from "@/lib/hook";
import { Failure } from "@/server/errors";
import { readText, realPath } from "@/server/files";
import { highlight } from "@/server/highlight";
import type { Mask } from "@/server/mask";
import type { Facts } from "./assess";
import { refusalOf } from "./discovery/folder";
import { splitFrontmatter } from "./hook-md/split";

/** Rendering Markdown is the browser's work, and more than this would freeze the tab. */
const MAX_BODY_LENGTH = 100_000;

async function open(file: string, mask: Mask): Promise<{ source: SourceFile; text: string }> {
  const raw = readText(file);
  const text = mask(raw ?? "");
  const notice = "This file is over 1 MiB or cannot be read, so it is not shown.";
  return {
    text,
    source: raw === undefined ? { path: file, lines: [], notice } : await highlight(file, text),
  };
}

type HookCode = Pick<Facts, "folder" | "handler">;

/** Scripts only: the data that a handler imports is where credentials are kept. */
function helpersOf({ folder, handler }: HookCode): string[] {
  return (handler?.cachedFiles ?? []).filter(
    (file) => file !== folder.handlerFile && /\.[cm]?[jt]s$/.test(file),
  );
}

export async function readHelper(hook: HookCode, file: string, mask: Mask): Promise<SourceFile> {
  if (!helpersOf(hook).includes(file))
    throw new Failure("not-found", `\`${file}\` is not among the scripts that this handler imports.`);
  return (await open(file, mask)).source;
}

/** A HOOK.md or SKILL.md, with its Markdown apart. */
export async function readDocument(file: string, mask: Mask): Promise<HookFiles["document"]> {
  const { source, text } = await open(file, mask);
  const { body } = splitFrontmatter(text);
  const rest = body.length > MAX_BODY_LENGTH ? "\n\n*The rest is in the raw view.*" : "";
  return { ...source, body: body.slice(0, MAX_BODY_LENGTH) + rest };
}

export async function readHookFiles(hook: HookCode, mask: Mask): Promise<HookFiles> {
  const { dir, manifestFile, handlerFile, inCode } = hook.folder;
  // A HOOK.md that links out of its folder could be any file at all.
  const document = inCode || refusalOf(dir, manifestFile) ? null : await readDocument(manifestFile, mask);
  const handler = handlerFile === null ? null : (await open(handlerFile, mask)).source;
  return {
    document,
    handler: handler && { ...handler, realPath: realPath(handler.path) ?? handler.path },
    helpers: helpersOf(hook),
  };
}
