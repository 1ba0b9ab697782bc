import type { TRPCClient } from "@trpc/client";
import type { LiveMessage } from "@/server/api/live";
import type { AppRouter } from "@/server/api/router";
import { findOutage, type Outage } from "./transport";

export type StreamState = "connecting" | "live" | Outage;

const RETRY_MS = 1500;

/** What the tab that holds the stream tells the others. `data` leads from the id `after` to `id`. */
interface News {
  state: StreamState;
  after?: string;
  id?: string;
  data?: LiveMessage;
}

interface Tab {
  client: TRPCClient<AppRouter>;
  target: string | null;
  /** The id of the last message that this tab had. It resumes there. */
  place: { current: string | undefined };
  onState(state: StreamState): void;
  onMessage(message: LiveMessage): void;
}

/**
 * A browser has six connections per host, so the tabs of a target share one stream. Whichever has the lock
 * holds it and passes each message on. When that tab leaves, the next resumes. Answers with the way to leave.
 */
export function joinStream(tab: Tab): () => void {
  const name = `hookscope.stream ${tab.target ?? ""}`;
  const channel = new BroadcastChannel(name);
  const leaving = new AbortController();
  const left = new Promise((resolve) => leaving.signal.addEventListener("abort", resolve));
  /** Undefined unless this tab holds the stream. */
  let ownState: StreamState | undefined;
  let hasHeard = false;

  function take({ state, after, id, data }: News) {
    tab.onState(state);
    const place = tab.place.current;
    tab.place.current = id ?? place;
    // A tab's first message only marks its start: the feed catches up by itself.
    if (place !== undefined && id !== undefined) {
      if (place !== after) tab.onMessage({ type: "events-reset" });
      else if (data && data.type !== "state") tab.onMessage(data);
    }
    if (data?.type === "state") tab.onMessage(data);
  }

  channel.onmessage = ({ data: news }: MessageEvent<News | "joined">) => {
    const id = tab.place.current;
    if (news === "joined") {
      if (ownState) channel.postMessage({ state: ownState, after: id, id } satisfies News);
    } else if (!ownState) {
      take(news);
      // The server greets a new stream with this, as files may have changed since the tab last heard.
      if (!hasHeard && news.state === "live") tab.onMessage({ type: "state" });
      hasHeard ||= news.state === "live";
    }
  };
  channel.postMessage("joined");

  function hold() {
    if (leaving.signal.aborted) return;
    ownState = "connecting";
    subscribe(tab, leaving.signal, (news) => {
      ownState = news.state;
      channel.postMessage(news);
      take(news);
    });
    return left;
  }
  // Only a secure context has locks. The request rejects when the tab stops waiting.
  if (isSecureContext) navigator.locks.request(name, { signal: leaving.signal }, hold).catch(() => undefined);
  else void hold();

  return () => {
    leaving.abort();
    channel.close();
  };
}

function subscribe(tab: Tab, signal: AbortSignal, tell: (news: News) => void): void {
  if (signal.aborted) return;
  let isBroken = false;

  // The browser's own reconnection gives up for good at a 401, so every break starts afresh.
  function reconnect() {
    if (isBroken || signal.aborted) return;
    isBroken = true;
    let isCurrent = true;
    setTimeout(() => {
      isCurrent = false;
      stop();
      subscribe(tab, signal, tell);
    }, RETRY_MS);
    void findOutage().then((outage) => {
      if (!isCurrent || signal.aborted) return;
      // A server that answers and refuses the stream has lost this target, and the queries will say why.
      tell(outage ? { state: outage } : { state: "connecting", data: { type: "state" } });
    });
  }

  const subscription = tab.client.live.subscribe(
    { lastEventId: tab.place.current },
    {
      onData: ({ id, data }) => tell({ state: "live", after: tab.place.current, id, data }),
      onConnectionStateChange({ error }) {
        if (error) reconnect();
      },
      onError: reconnect,
      onComplete: reconnect,
    },
  );
  function stop() {
    signal.removeEventListener("abort", stop);
    subscription.unsubscribe();
  }
  signal.addEventListener("abort", stop);
}
