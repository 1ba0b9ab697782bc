import * as z from "zod";
import { maskShapes } from "@/server/changes/redact";
import type { Mask } from "@/server/mask";
import type { Answer, Rpc } from "../gateway/rpc";

/** What a gateway says of its plugins. */
export interface RuntimeWord {
  /** When it took this snapshot, which it does about once a minute. */
  time: number;
  loaded: string[];
  errors: { id: string; error: string }[];
}

const failure = z.object({ id: z.string(), error: z.string() });
const unavailable = z
  .object({ id: z.string(), diagnostic: z.object({ detail: z.string() }) })
  .transform(({ id, diagnostic }) => ({ id, error: diagnostic.detail }));

const health = z.object({
  ts: z.number(),
  plugins: z
    .object({
      loaded: z.array(z.string()),
      errors: z.array(failure).default([]),
      unavailable: z.array(unavailable).default([]),
    })
    .optional(),
});

/** `plugins.list` is fresher than `health`, but makes the gateway fetch a catalog from the internet. */
export async function askAboutPlugins(rpc: Rpc | null, mask: Mask): Promise<Answer<RuntimeWord>> {
  if (!rpc) return { ok: false, reason: "No gateway is connected." };
  const answer = await rpc.ask("health", {}, health);
  if (!answer.ok) return { ok: false, reason: mask(answer.reason) };
  const { ts, plugins } = answer.value;
  if (!plugins) return { ok: false, reason: "The gateway names no plugins in its health report." };
  const errors = [...plugins.errors, ...plugins.unavailable].map(({ id, error }) => ({
    id,
    error: maskShapes(mask(error)),
  }));
  return { ok: true, value: { time: ts, loaded: plugins.loaded, errors } };
}
