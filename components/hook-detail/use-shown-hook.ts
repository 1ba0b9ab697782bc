import { useEffect, useState } from "react";
import { hookUrl } from "@/components/hooks/search-params";
import { useHasUnsaved } from "@/components/review/unsaved-guard";
import { useRouter } from "@/components/ui/link";
import type { Hook } from "@/lib/hook";

/** The hook of a page. If its folder takes another name, as when a rename is undone, the address follows. */
export function useShownHook(id: string, hooks: Hook[] | undefined): Hook | undefined {
  const router = useRouter();
  const hasUnsaved = useHasUnsaved();
  const hook = hooks?.find((it) => it.id === id);
  const [last, setLast] = useState(hook);
  if (hook && hook !== last) setLast(hook);

  const [heir, rival] = hook ? [] : (hooks?.filter(({ dir }) => dir === last?.dir) ?? []);
  const newId = hasUnsaved || rival ? undefined : heir?.id;
  useEffect(() => {
    if (newId !== undefined) router.replace(hookUrl(newId) + location.search, { scroll: false });
  }, [newId, router]);

  // A hook can drop out of the report while its HOOK.md is rewritten, and must not take a draft with it.
  return hasUnsaved || newId !== undefined ? last : hook;
}
