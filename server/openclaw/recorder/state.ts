import * as z from "zod";
import type { RecorderState, SpoolPage } from "@/recorder/openclaw/format";
import { epochTime } from "../gateway/time";

const heldHandler = z.object({
  hook: z.string().nullable(),
  candidates: z.array(z.string()).optional(),
  plugin: z.string().optional(),
  manifestFile: z.string().optional(),
  events: z.array(z.string()),
  firstHeldAt: epochTime,
});

const heldTypedHook = z.object({
  plugin: z.string(),
  name: z.string(),
  priority: z.number(),
  untraced: z.string().nullable(),
});

/** An answer in another format is not believed, and the spool's reader says why. */
export const recorderStateReply: z.ZodType<RecorderState> = z.object({
  format: z.literal(1),
  boot: z.string(),
  build: z.string(),
  processStartedAt: epochTime,
  startedAt: epochTime,
  recordText: z.boolean(),
  untraced: z.string().nullable(),
  dropped: z.object({ count: z.number(), reason: z.string() }).nullable(),
  load: z.object({ time: epochTime, handlers: z.array(heldHandler) }).nullable(),
  traceTyped: z.boolean().optional(),
  typedFault: z.string().nullable().optional(),
  typedHooks: z.array(heldTypedHook).optional(),
});

/** Each of its lines is for `spoolLog`'s `parse`. */
export const spoolPageReply: z.ZodType<SpoolPage> = z.object({
  lines: z.array(z.string()),
  cursor: z.string().max(200),
  more: z.boolean(),
  missed: z.boolean(),
});
