import { setImmediate } from "node:timers/promises";
import { errnoOf, Failure, messageOf } from "@/server/errors";
import { stat } from "@/server/files";
import type { Timeline } from "@/server/timeline/timeline";
import type { Paths } from "../model";
import { recordsText, spoolFolder } from "../recorder/places";
import {
  droppedFrom,
  readRecord,
  removeLeftovers,
  removeRecord,
  waitingIn,
  type Waiting,
} from "../recorder/spool";
import { followTranscripts, parseBookmark, type Bookmark } from "./bookmarks";
import { addTrace, arrivalOf, placeArrival, type Arrival } from "./events";
import { inJoinOrder, join, REACH_MS, rowFor, SKEW_MS } from "./join";
import type { Projects } from "./listeners";
import { droppedNotice, unreadableNotice, unreadableTranscriptNotice } from "./notices";
import { Rows, type Row } from "./row";
import { inputBefore, readStretch, type Stretch } from "./transcript";

/** A batch takes a few tens of milliseconds to store. */
const BATCH = { records: 100, bytes: 4 * 2 ** 20 };

/**
 * Moves the spool's records into the history, and joins them with the results in transcripts. A record is
 * deleted only once it is stored, and storing one again changes nothing. So any number of importers may
 * run at once, or be killed at any point.
 */
export class Importer {
  readonly spool: string;
  isStopped = false;
  /** The ids of the records that are stored and, under `--read-only`, still in the spool. */
  private left = new Set<string>();

  constructor(
    private readonly timeline: Timeline,
    private readonly paths: Paths,
    private readonly projects: Projects,
    private readonly readOnly: boolean,
  ) {
    this.spool = spoolFolder(paths);
  }

  async catchUp(): Promise<void> {
    await this.drainSpool();
    for (const [file, state] of await this.timeline.bookmarks()) {
      await this.readTranscript(file, parseBookmark(state)).catch(async (error: unknown) => {
        // A history that cannot be written is no fault of the transcript, which is read again.
        if (error instanceof Failure || errnoOf(error) === undefined) throw error;
        await this.timeline.amend(async (ledger) => {
          await ledger.add([unreadableTranscriptNotice(file, messageOf(error))]);
          await ledger.setBookmark(file, null);
        });
      });
    }
  }

  private async drainSpool(): Promise<void> {
    const all = waitingIn(this.spool);
    const waiting = all.filter(({ id }) => !this.left.has(id));
    this.left = new Set(all.map(({ id }) => id).filter((id) => this.left.has(id)));
    // The count goes on rising until its file is deleted, so it is for whoever may do that.
    const dropped = !this.readOnly && droppedFrom(this.spool);
    if (dropped) {
      await this.timeline.amend((ledger) => ledger.add([droppedNotice(dropped)]));
      removeRecord(dropped);
    }
    while (waiting.length > 0 && !this.isStopped) {
      let bytes = 0;
      const end = waiting.findIndex(
        (it, index) => index >= BATCH.records || (bytes += it.bytes) > BATCH.bytes,
      );
      await this.store(waiting.splice(0, end === -1 ? Infinity : Math.max(1, end)));
      await setImmediate();
    }
    if (!this.readOnly) removeLeftovers(this.spool);
  }

  private async store(batch: Waiting[]): Promise<void> {
    this.projects.refresh();
    const arrivals: Arrival[] = [];
    const unreadable: Waiting[] = [];
    for (const waiting of batch) {
      const record = readRecord(waiting);
      if (record === "later") continue;
      const arrival = record !== "unreadable" && arrivalOf(record, this.projects, this.paths);
      if (arrival) arrivals.push(arrival);
      else unreadable.push(waiting);
    }
    if (arrivals.length + unreadable.length === 0) return;

    const stored = await this.timeline.amend(async (ledger) => {
      const rows = new Rows(ledger);
      const finished = [...unreadable];
      for (const arrival of arrivals) {
        const { record, payload } = arrival;
        const row = await placeArrival(rows, arrival);
        if (!record.trace || addTrace(row, arrival, record.trace, this.privacyOf(row))) finished.push(record);
        await followTranscripts(ledger, payload, record.time);
      }
      await rows.save();
      if (unreadable[0]) await ledger.add([unreadableNotice(unreadable[0], unreadable.length)]);
      return finished;
    });
    for (const record of stored) {
      if (this.readOnly) this.left.add(record.id);
      else removeRecord(record);
    }
  }

  private async readTranscript(file: string, bookmark: Bookmark): Promise<void> {
    const stats = stat(file);
    const size = stats?.isFile() ? stats.size : 0;
    const start = bookmark.offset > size ? 0 : bookmark.offset;
    let offset = start;
    let retryFrom = Infinity;
    while (offset < size) {
      if (this.isStopped) return;
      const { findings, end } = readStretch(file, offset, size);
      if (end === offset) break;
      offset = end;
      const results = inJoinOrder(findings);
      if (results.length > 0) {
        // Their events, and the traces that outrank them, may have come since the spool was read.
        await this.drainSpool();
        retryFrom = Math.min(retryFrom, await this.joinAll(file, bookmark.session, results));
      }
      await setImmediate();
    }

    const place = Math.min(offset, retryFrom);
    if (place === bookmark.offset && Date.now() < bookmark.until) return;
    await this.timeline.amend(async (ledger) => {
      const state = await ledger.bookmark(file);
      if (state === undefined) return;
      const moved = { ...parseBookmark(state), offset: place };
      await ledger.setBookmark(file, Date.now() < moved.until ? JSON.stringify(moved) : null);
    });
  }

  /** Returns the offset of the first result whose event may yet come. */
  private joinAll(file: string, session: string, findings: Stretch["findings"]): Promise<number> {
    const times = findings.map(({ time }) => time);
    this.projects.refresh();
    return this.timeline.amend(async (ledger) => {
      const rows = new Rows(ledger);
      const near = await rows.between(session, Math.min(...times) - REACH_MS, Math.max(...times) + SKEW_MS);
      let retryFrom = Infinity;
      for (const finding of findings) {
        const { input, offset, time } = finding;
        const row = rowFor(near, finding);
        if (!row) {
          if (Math.abs(Date.now() - time) < SKEW_MS) retryFrom = Math.min(retryFrom, offset);
          continue;
        }
        const inputTexts = () => {
          if (input === undefined) return inputBefore(file, offset, row);
          return input === null ? null : [input];
        };
        join(row, finding, { ...this.privacyOf(row), inputTexts });
      }
      await rows.save();
      return retryFrom;
    });
  }

  private privacyOf({ time, notes }: Row) {
    return {
      recordText: recordsText(this.paths, time),
      mask: this.projects.maskOf(notes.project),
      project: notes.project,
    };
  }
}
