import { setTimeout } from "node:timers/promises";
import { tracked } from "@trpc/server";
import * as z from "zod";
import type { TimelineEvent } from "@/lib/timeline";
import { procedure } from "./trpc";

export type LiveMessage =
  | { type: "state" }
  | { type: "events"; events: TimelineEvent[] }
  /** The tab cannot be brought up to date row by row, and must fetch its pages again. */
  | { type: "events-reset" };

const MAX_ROWS_BEHIND = 2000;

/** A tab is sent rows no faster than this. In an import it so falls behind, and reads pages instead. */
const MAX_ROWS_PER_MS = 4;
const REST_AFTER_RESET_MS = 150;

/** A tab's one stream. Each message is tracked by the timeline's revision, so a reconnect resumes there. */
export const live = procedure
  .input(
    z
      .object({
        lastEventId: z
          .string()
          .regex(/^\d{1,15}$/)
          .nullish(),
      })
      .optional(),
  )
  .subscription(async function* ({ ctx: { timeline, onStateChange }, input, signal }) {
    let sent = input?.lastEventId ? Number(input.lastEventId) : null;
    const due = { state: true, events: true };
    let wake = () => {};
    const mark = (what: keyof typeof due) => () => {
      due[what] = true;
      wake();
    };
    const message = (data: LiveMessage) => tracked(String(sent), data);

    const stops = [onStateChange(mark("state")), timeline.onChange(mark("events"))];
    signal?.addEventListener("abort", () => wake());
    try {
      while (!signal?.aborted) {
        if (due.events) {
          due.events = false;
          const latest = await timeline.revision();
          const resetAt = await timeline.resetAt();
          if (sent === null || sent > latest || sent < resetAt || latest - sent > MAX_ROWS_BEHIND) {
            const isFirst = sent === null;
            sent = latest;
            yield message({ type: "events-reset" });
            if (!isFirst) await setTimeout(REST_AFTER_RESET_MS);
          } else {
            const events = await timeline.changesSince(sent);
            const last = events.at(-1);
            if (last) {
              sent = last.revision;
              due.events = true;
              yield message({ type: "events", events });
              await setTimeout(events.length / MAX_ROWS_PER_MS);
            } else {
              // Pruning and other targets' rows raise the revision too.
              sent = latest;
            }
          }
        }
        if (due.state) {
          due.state = false;
          yield message({ type: "state" });
        }
        if (!Object.values(due).includes(true) && !signal?.aborted) {
          await new Promise<void>((resolve) => (wake = resolve));
        }
      }
    } finally {
      for (const stop of stops) stop();
    }
  });
