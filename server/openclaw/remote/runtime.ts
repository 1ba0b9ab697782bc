import { setTimeout as pause } from "node:timers/promises";
import { ChangeHistory } from "@/server/changes/history";
import { messageOf } from "@/server/errors";
import { createAnnouncer, type Runtime, type RuntimeOptions } from "@/server/runtime";
import { openLastingTimeline } from "@/server/timeline/lasting";
import type { Setup } from "../cli/setup";
import { RemoteBook, type Remote } from "./book";
import { Contact } from "./contact";
import { RemoteDesk } from "./desk";
import { RemoteTarget } from "./target";

/** The first page waits this long for the hooks. Past it, the page says so and fills in by itself. */
const FIRST_ANSWER_MS = 3000;

const OFFLINE = "Started with `--offline`, so no gateway is asked.";
const GONE = "This gateway has been removed, or its address has changed.";

/** `find` answers with the gateway as it is now set down, or null once it no longer is. */
export async function startRemoteRuntime(
  first: Remote,
  find: () => Remote | null,
  { key, dataDir, offline, readOnly }: Setup & RuntimeOptions,
): Promise<Runtime> {
  const { name, id } = first;
  function remote(): Remote {
    if (offline) return { name, id, fault: OFFLINE };
    const now = find();
    return now?.id === id ? now : { name, id, fault: GONE };
  }

  const announcer = createAnnouncer();
  const timeline = await openLastingTimeline({ dataDir, target: id });
  const contact = new Contact({
    remote,
    timeline,
    onChange: announcer.announce,
    onNews: announcer.announceSoon,
  });
  const desk = new RemoteDesk(new ChangeHistory(dataDir, id), contact);
  if (!readOnly) timeline.keepPruned((error) => console.error(messageOf(error)));
  announcer.followRuns(timeline);
  await Promise.race([contact.refresh(), pause(FIRST_ANSWER_MS, undefined, { ref: false })]);

  return {
    target: new RemoteTarget({ key, remote: first, contact, desk, timeline, readOnly }),
    timeline,
    remotes: new RemoteBook(dataDir),
    remoteGateway: contact,
    onStateChange: announcer.listen,
    isOutdated: () => find()?.id !== id,
    async close() {
      announcer.close();
      await contact.close();
      await timeline.close();
    },
  };
}
