import { useEffect, useState } from "react";
import { hookUrl } from "@/components/hooks/search-params";
import { useHasUnsaved } from "@/components/review/unsaved-guard";
import { useRouter } from "@/components/ui/link";
import type { Hook } from "@/lib/hook";
import { findHeir } from "@/lib/hook-list";

/** The hook of a page. If it takes another id, by a rename, an edit or the undo of one, the address follows. */
export function useShownHook(id: string, hooks: Hook[] | undefined): Hook | undefined {
  const router = useRouter();
  const hasUnsaved = useHasUnsaved();
  const hook = hooks?.find((it) => it.id === id);
  const [seen, setSeen] = useState({ last: hook, among: hooks });
  if (hook && hooks !== seen.among) setSeen({ last: hook, among: hooks });

  const { last, among = [] } = seen;
  const newId = hook || hasUnsaved || !last ? undefined : findHeir(last, among, hooks ?? [])?.id;
  useEffect(() => {
    if (newId !== undefined) router.replace(hookUrl(newId) + location.search, { scroll: false });
  }, [newId, router]);

  // A hook can drop out of the report while its file is rewritten, and must not take a draft with it.
  return hasUnsaved || newId !== undefined ? last : hook;
}
