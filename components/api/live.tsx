import { createContext, use, useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from "react";
import type { ReactNode } from "react";
import { usePaced } from "@/components/timeline/use-paced";
import type { LiveMessage } from "@/server/api/live";
import { useRefresh, useTRPCClient } from "./client";
import { findOutage, type Outage } from "./transport";

export type StreamState = "connecting" | "live" | Outage;
type TimelineMessage = Exclude<LiveMessage, { type: "state" }>;

const RETRY_MS = 1500;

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

/**
 * Holds the tab's one subscription. A browser has six connections per host, so a hidden tab lets go of it,
 * unless it has work to do `whileHidden`.
 */
export function LiveProvider({ whileHidden, children }: { whileHidden: boolean; children: ReactNode }) {
  const client = useTRPCClient();
  // A refresh throws away the answers to the one before, so in a flood of runs none would ever be shown.
  const refresh = usePaced(useRefresh(), 0);
  const [state, setState] = useState<StreamState>("connecting");
  const [attempt, setAttempt] = useState(0);
  const lastEventId = useRef<string>(undefined);
  const isWanted = useSyncExternalStore(
    watchVisibility,
    () => whileHidden || !document.hidden,
    () => false,
  );

  useEffect(() => {
    if (!isWanted) return;
    let ended = false;
    let retry: number | undefined;

    // The browser's own reconnection gives up for good at a 401, so every break starts afresh.
    function reconnect() {
      if (ended || retry !== undefined) return;
      retry = window.setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
      void findOutage().then((outage) => {
        if (ended) return;
        setState(outage ?? "connecting");
        // A server that answers and refuses the stream has lost this target, and the queries will say why.
        if (!outage) refresh();
      });
    }

    const subscription = client.live.subscribe(
      { lastEventId: lastEventId.current },
      {
        onData({ id, data }) {
          // A tab's first message is a reset that only marks its start: the feed catches up by itself.
          const marksStart = lastEventId.current === undefined;
          lastEventId.current = id;
          setState("live");
          if (data.type === "state") {
            refresh();
          } else if (!marksStart) {
            for (const listener of timelineListeners) listener(data);
          }
        },
        onConnectionStateChange({ error }) {
          if (error) reconnect();
        },
        onError: reconnect,
        onComplete: reconnect,
      },
    );

    return () => {
      ended = true;
      clearTimeout(retry);
      subscription.unsubscribe();
      setState((last) => (last === "live" ? "connecting" : last));
    };
  }, [isWanted, attempt, client, refresh]);

  return <StreamContext value={state}>{children}</StreamContext>;
}
