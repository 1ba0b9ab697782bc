import type { HookFiles, SourceFile } from "@/lib/hook";
import { readText } from "@/server/files";
import { highlight } from "@/server/highlight";
import { refusalOf, type HookFolder } from "./discovery/folder";
import { splitFrontmatter } from "./hook-md/split";
import type { Mask } from "./secrets";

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

export async function readHookFiles(
  { dir, manifestFile, handlerFile, inCode }: HookFolder,
  mask: Mask,
): Promise<HookFiles> {
  // A HOOK.md that links out of its folder could be any file at all.
  const manifest = inCode || refusalOf(dir, manifestFile) ? null : await open(manifestFile, mask);
  const handler = handlerFile === null ? null : await open(handlerFile, mask);
  const body = splitFrontmatter(manifest?.text ?? "").body;
  const shortened =
    body.length > MAX_BODY_LENGTH
      ? `${body.slice(0, MAX_BODY_LENGTH)}\n\n*The rest is in the raw view.*`
      : body;
  return { document: manifest && { ...manifest.source, body: shortened }, handler: handler?.source ?? null };
}
