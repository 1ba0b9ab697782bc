import type { FileRole } from "@/lib/editor";
import { Failure, refuse } from "@/server/errors";
import { code, codeList } from "@/server/wording";
import { writtenValue } from "../config/assign";
import { entryKey } from "../config/keys";
import { withManifest, type HookFolder } from "../discovery/folder";
import { whyUneditable } from "../editing/open";
import { resolveDrafts, type ResolvedDraft } from "../editing/resolve";
import { readManifest } from "../hook-md/manifest";
import { packOf } from "../packs/list";
import type { Rules } from "../releases/rules";
import { findHook, type Survey, type SurveyedHook } from "../survey";
import type { Draft } from "./draft";
import type { Editor } from "./edit";

function withDocument(folder: HookFolder, text: string, rules: Rules): HookFolder {
  try {
    return withManifest(folder, readManifest(text, rules));
  } catch {
    refuse("The frontmatter of `HOOK.md` holds a value that OpenClaw cannot read as text.");
  }
}

/** An entry is filed under the hook's name, so a renamed hook would lose its switch and its settings. */
function carryEntry(draft: Draft, { hooks }: Survey, hook: SurveyedHook, next: HookFolder): boolean {
  const [from, to] = [hook.folder.key, next.key];
  const { yamlFault, delimiterFault } = next.manifest.written;
  const isShared = hooks.some(
    (other) =>
      other !== hook &&
      other.standing.is !== "skipped" &&
      [other.folder.key, other.folder.name].some((name) => name === from || name === to),
  );
  const hasEntry = (key: string) => writtenValue(draft.config, entryKey(key)) !== undefined;
  // Broken frontmatter loses the name by accident.
  if (yamlFault || delimiterFault || isShared || !hasEntry(from) || hasEntry(to)) return false;
  draft.rename(entryKey(from), to);
  return true;
}

/** Writes real texts. Answers with the hook's folder as it then is, and whether its entry has moved along. */
export function writeHookFiles(
  draft: Draft,
  before: Survey,
  hook: SurveyedHook,
  files: { role: FileRole; path: string; text: string }[],
) {
  for (const { path: file, text } of files) draft.write(file, text);
  const document = files.find(({ role }) => role === "document");
  const next = document ? withDocument(hook.folder, document.text, draft.config.followed.rules) : hook.folder;
  return { next, movedEntry: carryEntry(draft, before, hook, next) };
}

function textToSave({ name, text, divergence, real }: ResolvedDraft): string {
  if (!divergence) return real(text);
  if ("merged" in divergence) return real(divergence.merged);
  throw new Failure(
    "conflict",
    `${code(name)} has changed on disk since you began, at line ${divergence.clashLine}, which you have edited too. Choose in the editor which version to keep.`,
  );
}

export const editFiles: Editor<"edit-files"> = ({ id, files: drafts }, { draft, before }) => {
  const hook = findHook(before, id);
  const { folder } = hook;
  const locked = whyUneditable(folder);
  if (locked) refuse(locked);

  const files = resolveDrafts(folder, before.install, drafts);
  const overtaken = files.find((file) => draft.read(file.path) !== file.stored);
  if (overtaken) throw new Failure("stale", `${code(overtaken.name)} is being written to. Try again.`);
  const texts = files.map((file) => ({ ...file, text: textToSave(file) }));
  const { next, movedEntry } = writeHookFiles(draft, before, hook, texts);

  const pack = packOf(folder, before.install);
  return {
    title: `Edit ${codeList(files.map(({ name }) => name))} of ${code(folder.name)}`,
    hooks: [...new Set([hook.id, next.name === folder.name ? hook.id : next.name])],
    notes: [
      ...files
        .filter(({ divergence }) => divergence)
        .map(({ name }) => `${code(name)} has changed on disk since you began. That change is kept.`),
      ...(movedEntry ? [`Its entry in the config follows it to ${code(next.key)}.`] : []),
      ...(pack ? [`An update of the pack ${code(pack)} will overwrite this edit.`] : []),
    ],
  };
};
