import { createContext, use, useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from "react";
import type { ReactNode } from "react";
import { usePaced } from "@/components/timeline/use-paced";
import { TargetContext } from "@/components/ui/link";
import type { LiveMessage } from "@/server/api/live";
import { useRefresh, useTRPCClient } from "./client";
import { joinStream, type StreamState } from "./shared-stream";

export type { StreamState };
type TimelineMessage = Exclude<LiveMessage, { type: "state" }>;

const StreamContext = createContext<StreamState>("connecting");
const timelineListeners = new Set<(message: TimelineMessage) => void>();

export function useStream(): StreamState {
  return use(StreamContext);
}

export function useTimelineMessages(listener: (message: TimelineMessage) => void) {
  const onMessage = useEffectEvent(listener);
  useEffect(() => {
    const forward = (message: TimelineMessage) => onMessage(message);
    timelineListeners.add(forward);
    return () => void timelineListeners.delete(forward);
  }, []);
}

function watchVisibility(notify: () => void) {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}

/** Keeps the tab on the stream. A hidden one leaves it, unless it has work to do `whileHidden`. */
export function LiveProvider({ whileHidden, children }: { whileHidden: boolean; children: ReactNode }) {
  const client = useTRPCClient();
  // A refresh throws away the answers to the one before, so in a flood of runs none would ever be shown.
  const refresh = usePaced(useRefresh(), 0);
  const [state, setState] = useState<StreamState>("connecting");
  const target = use(TargetContext);
  const place = useRef<string>(undefined);
  const isWanted = useSyncExternalStore(
    watchVisibility,
    () => whileHidden || !document.hidden,
    () => false,
  );

  useEffect(() => {
    if (!isWanted) return;
    const leave = joinStream({
      client,
      target,
      place,
      onState: setState,
      onMessage(message) {
        if (message.type === "state") refresh();
        else for (const listener of timelineListeners) listener(message);
      },
    });
    return () => {
      leave();
      setState((last) => (last === "live" ? "connecting" : last));
    };
  }, [isWanted, client, target, refresh]);

  return <StreamContext value={state}>{children}</StreamContext>;
}
