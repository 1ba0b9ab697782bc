import { SPOOL_METHOD, type SpoolPage } from "@/recorder/openclaw/format";
import { failureTeller } from "@/server/errors";
import type { Sighting } from "@/server/timeline/sighting";
import type { Timeline } from "@/server/timeline/timeline";
import type { Session } from "../gateway/session";
import type { LogEntry, StreamEvent } from "../gateway/types";
import { spoolLog } from "../recorder/spool";
import { spoolPageReply } from "../recorder/state";
import { logSightings } from "../timeline/gateway-log";
import { streamSighting, type Install } from "../timeline/sightings";

const SPOOL_MARK = "remote spool";
const LOG_MARK = "remote log";

const gap = (detail: string): Sighting => ({
  source: "recorder",
  time: Date.now(),
  moment: "start",
  kind: "notice",
  event: "events missed",
  detail,
  failed: true,
});

/** Feeds a timeline from a remote gateway's stream, log and spool. Its places are kept with the rows. */
export class RemoteFeed {
  private queue = Promise.resolve();
  private isClosed = false;
  /** Where earlier consoles left the log. It is read once, since entries may share a millisecond. */
  private heardUntil: number | undefined;
  private readonly report = failureTeller();

  constructor(
    private readonly timeline: Timeline,
    private readonly install: Install,
    private readonly onRecorderNews: () => void,
  ) {}

  onStreamEvent(event: StreamEvent): void {
    void this.inTurn(() => this.timeline.record(streamSighting(this.install, event)));
  }

  /** Each console is told the log from its start, which must not bring back what the user has cleared. */
  onLog(entry: LogEntry): void {
    void this.inTurn(async () => {
      this.heardUntil ??= Number((await this.timeline.bookmarks()).get(LOG_MARK) ?? 0);
      if (entry.time <= this.heardUntil) return;
      for (const sighting of logSightings(this.install, entry)) await this.timeline.record(sighting);
      await this.timeline.amend((ledger) => ledger.setBookmark(LOG_MARK, String(entry.time)));
    });
  }

  /** Reads the recorder's spool to its end. False if the gateway gave no page. */
  async readSpool(session: Pick<Session, "ask">): Promise<boolean> {
    while (!this.isClosed) {
      const cursor = (await this.timeline.bookmarks()).get(SPOOL_MARK);
      const page = await session.ask(SPOOL_METHOD, { cursor }, spoolPageReply);
      if (!page) return false;
      const hasMoved = page.cursor !== cursor && (await this.inTurn(() => this.store(page, cursor)));
      if (!hasMoved || !page.more) break;
    }
    return true;
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.queue;
  }

  /** The rows and the cursor after them are stored both or neither. */
  private store({ lines, cursor, missed }: SpoolPage, from: string | undefined): Promise<void> {
    const spool = spoolLog(this.install, SPOOL_MARK, this.onRecorderNews);
    const parsed = lines.flatMap((line) => spool.parse(line));
    const sightings = [
      ...(missed
        ? [gap("The recorder's spool moved on while this console was away, so some events are lost.")]
        : []),
      ...(parsed.includes("unreadable")
        ? [gap("Some lines of the recorder's spool could not be read.")]
        : []),
      ...parsed.filter((it) => it !== "unreadable"),
    ];
    return this.timeline.amend(async (ledger) => {
      // If the cursor has moved, another console stored these lines first.
      if ((await ledger.bookmark(SPOOL_MARK)) !== from) return;
      await ledger.add(sightings);
      await ledger.setBookmark(SPOOL_MARK, cursor);
    });
  }

  /** Whether the work was done. */
  private async inTurn(work: () => Promise<void>): Promise<boolean> {
    if (this.isClosed) return false;
    const done = this.queue.then(work).then(
      () => true,
      (error: unknown) => {
        this.report(error);
        return false;
      },
    );
    this.queue = done.then(() => undefined);
    return done;
  }
}
