import type { DraftCheck, FileDrafts } from "@/lib/editor";
import { refuse } from "@/server/errors";
import { isEmitted } from "../events";
import type { GatewayView } from "../gateway/types";
import type { Manifest } from "../hook-md/manifest";
import { splitFrontmatter } from "../hook-md/split";
import { Draft } from "../intents/draft";
import { writeHookFiles } from "../intents/edit-files";
import { foresee } from "../intents/foresee";
import type { Survey, SurveyedHook } from "../survey";
import { readStored } from "./open";
import { resolveDrafts } from "./resolve";

/** The browser renders it again at each pause in typing. */
const MAX_PREVIEW_LENGTH = 30_000;

function requirementsOf({ requires }: Manifest): DraftCheck["requires"] {
  return [
    { label: "Programs", names: requires.bins },
    { label: "One program of", names: requires.anyBins },
    { label: "Variables", names: requires.env },
    { label: "Config", names: requires.config },
    { label: "Systems", names: requires.os },
  ].filter(({ names }) => names.length > 0);
}

function bodyOf(document: string): string {
  const { body } = splitFrontmatter(document);
  return body.length > MAX_PREVIEW_LENGTH
    ? `${body.slice(0, MAX_PREVIEW_LENGTH)}\n\n*The preview ends here.*`
    : body;
}

/** Judges a hook with the editor's texts in place of its files, through the same survey as the cards. */
export async function checkDraft(
  before: Survey,
  hook: SurveyedHook,
  drafts: FileDrafts,
  gateway: GatewayView | null,
): Promise<DraftCheck> {
  const files = resolveDrafts(hook.folder, before.install, drafts);
  const draft = new Draft(before.install);
  // Unmerged, so that a problem's line is the editor's.
  const { next: folder } = writeHookFiles(
    draft,
    before,
    hook,
    files.map((file) => ({ ...file, text: file.real(file.text) })),
  );
  const after = files.length > 0 ? foresee(before, await draft.readBack(), gateway) : before;

  const isSame = ({ folder: { dir, root } }: SurveyedHook) =>
    dir === folder.dir && root.source === folder.root.source;
  const { id, problems } =
    (files.length > 0 ? after.hooks.find(isSame) : hook) ?? refuse("This hook's folder is no longer there.");
  const { mask, rules } = after.install;
  const document = "refusal" in readStored(hook.folder, "document") ? "" : draft.read(folder.manifestFile);
  return {
    id,
    name: folder.name,
    description: mask(folder.manifest.description).slice(0, 1000),
    emoji: folder.manifest.emoji ?? null,
    events: [...new Set(folder.manifest.events)].map((name) => ({
      name: mask(name),
      known: isEmitted(name, rules),
    })),
    requires: requirementsOf(folder.manifest).map((it) => ({ ...it, names: it.names.map(mask) })),
    body: bodyOf(mask(document ?? "")),
    // A fix would edit the files on disk, and not the draft.
    problems: problems.map((it) => ({
      ...it,
      summary: mask(it.summary),
      message: mask(it.message),
      fix: undefined,
    })),
    diverged: Object.fromEntries(
      files.flatMap(({ role, divergence }) => (divergence ? [[role, divergence]] : [])),
    ),
  };
}
