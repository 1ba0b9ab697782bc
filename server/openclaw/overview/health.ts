import * as z from "zod";
import type { Fact } from "@/lib/gateway";
import { counted } from "@/server/wording";
import { ask, flag, loose, text, type Sources } from "./sources";

const healthReply = z.object({
  ok: z.boolean(),
  plugins: loose(z.object({ errors: z.array(z.unknown()) })),
  configReload: loose(z.object({ hotReloadStatus: text })),
  eventLoop: loose(z.object({ degraded: flag })),
});

export async function readHealth(sources: Sources): Promise<Fact> {
  const label = "Health";
  const answer = await ask(sources, "health", {}, healthReply);
  if (!answer.ok) return { label, value: "Unknown", tone: "off", note: answer.reason };

  const { ok, plugins, configReload, eventLoop } = answer.value;
  const faults = [
    !ok && "Its health check failed.",
    plugins?.errors.length && `${counted(plugins.errors.length, "plugin")} failed to load.`,
    configReload?.hotReloadStatus === "disabled" && "It has stopped watching its config.",
    eventLoop?.degraded && "It is busy, so hooks may run late.",
  ].filter(Boolean);
  if (faults.length === 0) return { label, value: "Healthy", tone: "good" };
  return {
    label,
    value: ok ? "Degraded" : "Unhealthy",
    tone: ok ? "warning" : "bad",
    note: faults.join(" "),
    more: plugins?.errors.length ? { href: "/plugins?filter=attention", label: "See plugins" } : undefined,
  };
}
