import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTRPC } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { useUnsavedGuard } from "@/components/review/unsaved-guard";
import { useReview } from "@/components/review/use-review";
import { useDebounced } from "@/components/ui/browser";
import { useRouter } from "@/components/ui/link";
import { FILE_ROLES, type FileDraft, type FileDrafts, type FileRole, type OpenedHook } from "@/lib/editor";

const TYPING_PAUSE_MS = 250;

export type Drafts = ReturnType<typeof useDrafts>;

/** The unsaved texts of a hook's two files, checked as they are typed. A file with none follows the disk. */
export function useDrafts(address: { id: string; agent: string | undefined }, opened: OpenedHook) {
  const { editor } = useTRPC();
  const queries = useQueryClient();
  const router = useRouter();
  const review = useReview();
  const [typed, setTyped] = useState<FileDrafts>({});
  const [saves, setSaves] = useState(0);

  const files = useMemo<FileDrafts>(
    () =>
      Object.fromEntries(
        FILE_ROLES.filter((role) => typed[role] && typed[role].text !== opened[role].text).map((role) => [
          role,
          typed[role],
        ]),
      ),
    [typed, opened],
  );
  const isDirty = Object.keys(files).length > 0;
  useUnsavedGuard(isDirty);

  const settled = useDebounced(files, TYPING_PAUSE_MS);
  const check = useQuery(
    editor.check.queryOptions(
      { ...address, files: settled },
      { placeholderData: keepPreviousData, gcTime: 0 },
    ),
  );
  const put = (role: FileRole, draft?: FileDraft) => setTyped((all) => ({ ...all, [role]: draft }));

  function save() {
    // Asked now, while the hook still has the id that a new name would take from it.
    const checked = queries.query(editor.check.queryOptions({ ...address, files })).catch(() => address);
    async function settle() {
      const { id } = await checked;
      if (id !== address.id) {
        router.replace(hookUrl(id, { agent: address.agent, tab: "edit" }));
        return;
      }
      await queries.refetchQueries(editor.open.pathFilter(), { cancelRefetch: false });
      setTyped({});
      setSaves((count) => count + 1);
    }
    review({ kind: "edit-files", ...address, files }, { onSaved: () => void settle() });
  }

  return {
    files,
    isDirty,
    saves,
    check: check.data,
    /** Why the draft could not be checked. */
    fault: check.error?.message,
    isChecking: settled !== files || check.isPlaceholderData || check.isPending,
    textOf: (role: FileRole) => files[role]?.text ?? opened[role].text,
    edit: (role: FileRole, text: string) => put(role, { base: files[role]?.base ?? opened[role].text, text }),
    /** Takes the file as it is now on disk for what this text was begun from. */
    rebase: (role: FileRole, text: string) => put(role, { base: opened[role].text, text }),
    drop: (role: FileRole) => put(role),
    discard: () => setTyped({}),
    save,
  };
}
