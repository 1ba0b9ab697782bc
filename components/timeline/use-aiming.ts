import { useRef, useState, type PointerEvent } from "react";

const SETTLE_MS = 1200;

/** Whether a mouse is moving over an element. One that merely rests there must not stop a live list. */
export function useAiming() {
  const [aiming, setAiming] = useState(false);
  const timer = useRef<number>(undefined);
  const stop = () => setAiming(false);

  function onPointerMove({ pointerType, movementX, movementY }: PointerEvent) {
    if (pointerType !== "mouse" || !(movementX || movementY)) return;
    setAiming(true);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(stop, SETTLE_MS);
  }
  return [aiming, { onPointerMove, onPointerLeave: stop }] as const;
}
