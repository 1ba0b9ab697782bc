import { useCallback, useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";

/** Null on the server and during hydration, when there is no screen to ask. */
export function useMediaQuery(query: string): boolean | null {
  const watch = useCallback(
    (notify: () => void) => {
      const media = matchMedia(query);
      media.addEventListener("change", notify);
      return () => media.removeEventListener("change", notify);
    },
    [query],
  );
  return useSyncExternalStore(
    watch,
    () => matchMedia(query).matches,
    () => null,
  );
}

const neverChanges = () => () => undefined;

/** For what depends on the viewer, such as their time zone. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}

/** False on the server and during hydration. */
export function useIsApple(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => /Mac|iPhone|iPad/.test(navigator.userAgent),
    () => false,
  );
}

export function useDebounced<Value>(value: Value, delayMs: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}

/** Hears every key that is pressed on the page. */
export function useKeyDown(listener: (key: KeyboardEvent) => void) {
  const onKeyDown = useEffectEvent(listener);
  useEffect(() => {
    const forward = (key: KeyboardEvent) => onKeyDown(key);
    window.addEventListener("keydown", forward);
    return () => window.removeEventListener("keydown", forward);
  }, []);
}
