import type { Json } from "@/lib/settings";

const FIELDS = ["channelId", "commandSource", "provider", "surface"];

/** The context's own word for where an event came from. */
export function channelOf(context: Record<string, Json>): string | undefined {
  const word = FIELDS.map((field) => context[field]).find((value) => typeof value === "string" && value);
  // A command through the API names its method, as in `gateway:sessions.reset`.
  return typeof word === "string" ? word.replace(/^gateway:.*/s, "gateway") : undefined;
}
