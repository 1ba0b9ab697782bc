// The only part of a remote config that Hookscope writes. It holds nothing but booleans, so the stand-in
// that `config.get` gives for a secret can never be written back.
import JSON5 from "json5";
import * as z from "zod";
import type { SelectionInput } from "../selection";

export type Switches = Pick<SelectionInput, "master" | "entries">;

const enabled = z.boolean().optional();
const written = z.object({
  hooks: z.object({ internal: z.object({ enabled, entries: z.record(z.string(), z.object({ enabled })) }) }),
});

/** For the review's diff and the record of a change. */
export function printSwitches({ master, entries }: Switches): string {
  const lines = [...entries].map(
    ([key, { enabled }]) =>
      `        ${JSON.stringify(key)}: ${JSON.stringify({ enabled }, null, " ").replace(/\s+/g, " ")},`,
  );
  return [
    '{\n  "hooks": {\n    "internal": {',
    ...(master === undefined ? [] : [`      "enabled": ${master},`]),
    '      "entries": {',
    ...lines,
    "      },\n    },\n  },\n}",
  ].join("\n");
}

export function parseSwitches(text: string): Switches {
  const { internal } = written.parse(JSON5.parse(text)).hooks;
  return { master: internal.enabled, entries: new Map(Object.entries(internal.entries)) };
}

/** The merge patch that leads from one to the other, in which null removes a key. Null if they are alike. */
export function patchBetween(from: Switches, to: Switches): object | null {
  const entries = [...new Set([...from.entries.keys(), ...to.entries.keys()])].flatMap((key) => {
    const [was, is] = [from.entries.get(key), to.entries.get(key)];
    if (was && is && was.enabled === is.enabled) return [];
    // Even an empty entry selects its hook, so one that was not there must go as a whole.
    return [[key, is ? { enabled: is.enabled ?? null } : null] as const];
  });
  const internal = {
    ...(from.master !== to.master && { enabled: to.master ?? null }),
    ...(entries.length > 0 && { entries: Object.fromEntries(entries) }),
  };
  return Object.keys(internal).length > 0 ? { hooks: { internal } } : null;
}
