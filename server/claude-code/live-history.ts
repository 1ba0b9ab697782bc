import { messageOf } from "@/server/errors";
import type { Timeline } from "@/server/timeline/timeline";
import type { Setup } from "./cli/setup";
import { feedHistory, openHistory } from "./history";
import { targetId } from "./locate";

interface LiveHistory {
  timeline: Timeline;
  close(): Promise<void>;
}

type Options = Setup & { readOnly: boolean };

const shared = new Map<string, { opening: Promise<LiveHistory>; users: number }>();

async function open({ host, dataDir, readOnly }: Options): Promise<LiveHistory> {
  const timeline = await openHistory(host, dataDir);
  const sources = feedHistory(timeline, { host, dataDir, readOnly });
  sources.follow();
  if (!readOnly) timeline.keepPruned((error) => console.error(messageOf(error)));
  return { timeline, close: () => sources.close().then(() => timeline.close()) };
}

/** One database and one reader of the spool for all open projects of a config folder, until the last closes it. */
export async function joinHistory(options: Options): Promise<LiveHistory> {
  const key = `${options.dataDir}\0${targetId(options.host)}`;
  const entry = shared.get(key) ?? { opening: open(options), users: 0 };
  shared.set(key, entry);
  entry.users++;
  const wasLast = () => --entry.users === 0 && shared.delete(key);
  const history = await entry.opening.catch((error: unknown) => {
    wasLast();
    throw error;
  });
  return {
    timeline: history.timeline,
    async close() {
      if (wasLast()) await history.close();
    },
  };
}
