import * as z from "zod";
import { channelName } from "@/lib/event-text";
import type { ChannelRow, Listing } from "@/lib/gateway";
import { maskShapes } from "@/server/changes/redact";
import { readSettings } from "./settings";
import { ask, epochMs, flag, loose, text, type Sources } from "./sources";

const account = z.object({
  accountId: text,
  enabled: flag,
  configured: flag,
  running: flag,
  connected: flag,
  restartPending: flag,
  lastError: text,
  lastInboundAt: epochMs,
});

const channelsReply = z.object({
  channelLabels: loose(z.record(z.string(), z.string())),
  channelAccounts: z.record(z.string(), z.array(account)),
});

/** Settings for all channels, which stand among them in the config. */
const NOT_CHANNELS = ["defaults", "modelByChannel"];

const OFF = { tone: "off", state: "Off" } as const;

function stateOf(it: z.infer<typeof account>): Pick<ChannelRow, "tone" | "state"> {
  if (it.enabled === false) return OFF;
  if (it.configured === false) return { tone: "off", state: "Not set up" };
  if (it.restartPending) return { tone: "warning", state: "Restarting" };
  if (!it.running)
    return it.lastError ? { tone: "bad", state: "Failed" } : { tone: "warning", state: "Stopped" };
  if (it.connected === false) return { tone: "warning", state: "Disconnected" };
  return { tone: "good", state: it.connected ? "Connected" : "Running" };
}

async function configuredChannels(sources: Sources): Promise<ChannelRow[]> {
  return Object.entries((await readSettings(sources))?.config.channels ?? {})
    .filter(([id]) => !NOT_CHANNELS.includes(id))
    .map(([id, channel]) => ({
      id,
      label: channelName(id),
      account: null,
      ...(channel?.enabled === false ? OFF : { tone: "expected", state: "In the config" }),
      error: null,
      lastInboundAt: null,
    }));
}

export async function listChannels(sources: Sources): Promise<Listing<ChannelRow>> {
  const answer = await ask(sources, "channels.status", {}, channelsReply);
  if (!answer.ok)
    return {
      rows: await configuredChannels(sources),
      gap: `${answer.reason} The channels' state is unknown.`,
    };

  const { channelAccounts, channelLabels } = answer.value;
  const rows = Object.entries(channelAccounts).flatMap(([id, accounts]) =>
    accounts.map((it) => ({
      id,
      label: channelLabels?.[id] ?? channelName(id),
      account: it.accountId === "default" ? null : (it.accountId ?? null),
      ...stateOf(it),
      error:
        it.lastError && it.enabled !== false ? maskShapes(sources.mask(it.lastError)).slice(0, 500) : null,
      lastInboundAt: it.lastInboundAt ?? null,
    })),
  );
  return { rows, gap: null };
}
