import path from "node:path";
import { FILE_ROLES, MAX_EDIT_BYTES, type Divergence, type FileDrafts, type FileRole } from "@/lib/editor";
import { mergeBack } from "@/server/changes/revert/text";
import { refuse } from "@/server/errors";
import { code } from "@/server/wording";
import type { HookFolder } from "../discovery/folder";
import type { Install } from "../install";
import { knownSecrets } from "../secrets";
import { realDraftText, shownText } from "./draft-text";
import { readStored } from "./open";

/** A file's draft, laid beside the file as it is now. */
export interface ResolvedDraft {
  role: FileRole;
  path: string;
  name: string;
  stored: string | null;
  /** As the editor has it. */
  text: string;
  divergence: Divergence | null;
  /** Turns `text`, or a merge of it, into what the file would hold. */
  real: (text: string) => string;
}

function divergenceOf(base: string, mine: string, theirs: string): Divergence | null {
  if (theirs === base || theirs === mine) return null;
  // An undo is the same merge: it carries the step from `after` to `before` over to `current`.
  const merged = mergeBack({ after: base, before: mine, current: theirs });
  return typeof merged === "string" ? { merged } : { clashLine: merged.line };
}

export function resolveDrafts(folder: HookFolder, { config }: Install, drafts: FileDrafts): ResolvedDraft[] {
  const secrets = knownSecrets(config);
  return FILE_ROLES.flatMap((role) => {
    const draft = drafts[role];
    if (!draft) return [];
    const file = readStored(folder, role);
    if ("refusal" in file) refuse(file.refusal);

    const origin = { stored: file.stored ?? "", secrets, name: path.basename(file.path) };
    function real(text: string) {
      const result = realDraftText(text, origin);
      if (Buffer.byteLength(result) > MAX_EDIT_BYTES)
        refuse(`${code(origin.name)} would be over 256 KiB, the most that this editor takes.`);
      return result;
    }
    const divergence = divergenceOf(draft.base, draft.text, shownText(origin.stored, secrets));
    return [{ ...file, role, name: origin.name, text: draft.text, divergence, real }];
  });
}
