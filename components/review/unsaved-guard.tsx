import { usePathname, useSearchParams } from "next/navigation";
import { createContext, use, useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { useRouter } from "@/components/ui/link";

type Leave = (go: () => void) => void;

const UnsavedContext = createContext(false);
const LeaveContext = createContext<Leave>((go) => go());
const CountContext = createContext<(change: (forms: number) => number) => void>(() => undefined);

/** While `dirty`, leaving the page in any way asks first. */
export function useUnsavedGuard(dirty: boolean) {
  const count = use(CountContext);
  useEffect(() => {
    if (!dirty) return;
    count((forms) => forms + 1);
    return () => count((forms) => forms - 1);
  }, [dirty, count]);
}

export function useHasUnsaved(): boolean {
  return use(UnsavedContext);
}

/** For navigation that is not a link: runs `go` at once, or after asking if it would lose edits. */
export function useLeave(): Leave {
  return use(LeaveContext);
}

export function UnsavedProvider({ children }: { children: ReactNode }) {
  const [forms, count] = useState(0);
  const [held, setHeld] = useState<{ go: () => void } | null>(null);
  const unsaved = forms > 0;
  const leave: Leave = (go) => (unsaved ? setHeld({ go }) : go());

  useAskOnLinks(unsaved, leave);
  useAskOnBack(unsaved, leave);
  useAskOnUnload(unsaved);

  return (
    <CountContext value={count}>
      <UnsavedContext value={unsaved}>
        <LeaveContext value={leave}>{children}</LeaveContext>
      </UnsavedContext>
      {held && (
        <Confirm
          title="Leave without saving?"
          yes="Leave"
          no="Keep editing"
          onNo={() => setHeld(null)}
          onYes={() => {
            setHeld(null);
            held.go();
          }}
        >
          Your edits on this page have not been saved, and will be lost.
        </Confirm>
      )}
    </CountContext>
  );
}

function useAskOnLinks(unsaved: boolean, leave: Leave) {
  const router = useRouter();
  const onClick = useEffectEvent((event: MouseEvent) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!unsaved || !link || elsewhere || link.target || link.origin !== location.origin) return;
    if (link.pathname === location.pathname && link.search === location.search) return;
    event.preventDefault();
    event.stopPropagation();
    leave(() => router.push(link.href));
  });
  useEffect(() => {
    document.addEventListener("click", onClick, true);
    return () => document.removeEventListener("click", onClick, true);
  }, []);
}

/** Back cannot be cancelled, so it is hidden from the router, and this page is put on top again. */
function useAskOnBack(unsaved: boolean, leave: Leave) {
  const address = `${usePathname()}?${useSearchParams().toString()}`;
  const here = useRef<{ state?: unknown; url: string }>({ url: "" });
  const allowed = useRef(false);
  useEffect(() => {
    here.current = { state: history.state, url: location.href };
  }, [address, unsaved]);

  const onPopState = useEffectEvent((event: PopStateEvent) => {
    const { state, url } = here.current;
    const samePage = url.split("#")[0] === location.href.split("#")[0];
    if (unsaved && !samePage && !allowed.current) {
      event.stopImmediatePropagation();
      history.pushState(state, "", url);
      leave(() => {
        allowed.current = true;
        history.back();
      });
    }
    allowed.current = false;
  });
  useEffect(() => {
    window.addEventListener("popstate", onPopState, true);
    return () => window.removeEventListener("popstate", onPopState, true);
  }, []);
}

function useAskOnUnload(unsaved: boolean) {
  useEffect(() => {
    if (!unsaved) return;
    const ask = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", ask);
    return () => window.removeEventListener("beforeunload", ask);
  }, [unsaved]);
}
