import * as z from "zod";
import type { Frame } from "./session";
import { epochTime } from "./time";
import type { GatewayHookList, StreamEvent } from "./types";

const names = z.array(z.string()).default([]);
const requirements = z.object({ bins: names, anyBins: names, env: names, config: names, os: names });

export const hooksStatusReply: z.ZodType<GatewayHookList> = z.object({
  workspaceDir: z.string(),
  managedHooksDir: z.string(),
  hooks: z.array(
    z.object({
      name: z.string(),
      description: z.string().default(""),
      source: z.string(),
      pluginId: z.string().optional(),
      filePath: z.string(),
      handlerPath: z.string().optional(),
      hookKey: z.string(),
      emoji: z.string().optional(),
      homepage: z.string().optional(),
      events: names,
      enabledByConfig: z.boolean(),
      requirements,
      missing: requirements,
    }),
  ),
});

const reloadOff = z.object({ gateway: z.object({ reload: z.object({ mode: z.literal("off") }) }) });

/** Keeps nothing of the config itself. The hashes cover included files too. */
export const configReply = z
  .object({
    hash: z.string().nullish(),
    /** Null while the config is invalid. */
    configRevisionHash: z.string().nullable(),
    appliedConfigHash: z.string(),
    sourceConfig: z.unknown().optional(),
  })
  .transform((reply) => ({
    fileHash: reply.hash,
    appliedHash: reply.appliedConfigHash,
    applied: reply.configRevisionHash === reply.appliedConfigHash,
    reloadOff: reloadOff.safeParse(reply.sourceConfig).success,
  }));

const pluginEntries = z.object({
  plugins: z.object({ entries: z.record(z.string(), z.object({ enabled: z.boolean().optional() })) }),
});

/** What `config.get` tells in any release: which file it reads, and the plugins that have an entry there. */
export const configFileReply = z
  .object({ path: z.string(), config: z.unknown().optional() })
  .transform(({ path, config }) => ({
    path,
    plugins: pluginEntries.safeParse(config).data?.plugins.entries,
  }));

export const logTailReply = z.object({
  file: z.string(),
  cursor: z.number(),
  lines: z.array(z.string()),
  truncated: z.boolean().default(false),
});

export const configChangedFrame = z.object({
  event: z.literal("config.changed"),
  payload: z.object({ ts: z.number() }),
});

const sessionResetFrame = z.object({
  event: z.literal("sessions.changed"),
  payload: z.object({ reason: z.enum(["new", "reset"]), sessionKey: z.string(), ts: epochTime }),
});

/**
 * The hook event that a frame proves. Only a reset through the gateway's API does, and its frame follows
 * the handlers; `/new` typed in a chat sends none. Reason `patch` is also sent for changes that fire no
 * hook, such as `/think`, and `shutdown` is sent before its hook is tried.
 */
export function hookEventOf(frame: Frame): StreamEvent | null {
  const reset = sessionResetFrame.safeParse(frame).data?.payload;
  return reset ? { time: reset.ts, event: `command:${reset.reason}`, sessionKey: reset.sessionKey } : null;
}
