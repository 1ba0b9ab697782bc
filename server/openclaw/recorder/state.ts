import * as z from "zod";
import type { RecorderState } from "@/recorder/openclaw/format";

const heldHandler = z.object({
  hook: z.string().nullable(),
  candidates: z.array(z.string()).optional(),
  plugin: z.string().optional(),
  manifestFile: z.string().optional(),
  events: z.array(z.string()),
  firstHeldAt: z.number(),
});

/** An answer in another format is not believed, and the spool's reader says why. */
export const recorderStateReply: z.ZodType<RecorderState> = z.object({
  format: z.literal(1),
  boot: z.string(),
  build: z.string(),
  processStartedAt: z.number(),
  startedAt: z.number(),
  recordText: z.boolean(),
  untraced: z.string().nullable(),
  dropped: z.object({ count: z.number(), reason: z.string() }).nullable(),
  load: z.object({ time: z.number(), handlers: z.array(heldHandler) }).nullable(),
});
