import { useCallback, useEffect, useLayoutEffect, useRef } from "react";

/**
 * Gives a trigger that does `work` at once, and then rests. However often it is pulled meanwhile, `work`
 * is done once more afterwards, so a flood costs a steady amount and its end is never missed.
 */
export function usePaced(work: () => unknown, restMs: number): () => void {
  const latest = useRef<typeof work | null>(null);
  const state = useRef({ busy: false, due: false });
  useLayoutEffect(() => {
    latest.current = work;
  });
  useEffect(() => () => void (latest.current = null), []);

  return useCallback(() => {
    const pace = state.current;
    async function run() {
      pace.busy = true;
      try {
        while (pace.due) {
          pace.due = false;
          await latest.current?.();
          await new Promise((resolve) => setTimeout(resolve, restMs));
        }
      } finally {
        pace.busy = false;
      }
    }
    pace.due = true;
    if (!pace.busy) void run();
  }, [restMs]);
}
