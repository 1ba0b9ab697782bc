import type { StreamEvent } from "@/server/openclaw/gateway/types";
import type { SeenRun, Sighting } from "@/server/timeline/sighting";
import { decodeSessionKey } from "./session-key";

const MAX_TEXT_LENGTH = 4000;

/** What the sources need to know of the install. */
export interface Install {
  /** The hooks that were due to run for an event, in order. */
  expectedHooks: (event: string, time: number) => string[];
  /** Hides known secrets. */
  mask: (text: string) => string;
}

/** Text fit to store. Masking comes first, since a secret that was cut in two would not be found. */
export function storable({ mask }: Install, text: string): string {
  const masked = mask(text);
  const cut = masked.length > MAX_TEXT_LENGTH ? `${masked.slice(0, MAX_TEXT_LENGTH)}…` : masked;
  // The database's driver keeps neither, so a filter could not find the text.
  return cut.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}

export function expectedRuns({ expectedHooks }: Install, event: string, time: number): SeenRun[] {
  return expectedHooks(event, time).map((hook) => ({ hook, outcome: "expected" }));
}

export function sessionOf(install: Install, key?: string | null): Pick<Sighting, "sessionKey" | "session"> {
  if (!key) return {};
  const sessionKey = storable(install, key);
  return { sessionKey, session: decodeSessionKey(sessionKey) };
}

/** The gateway announces a reset once its handlers have returned and the session has been replaced. */
export function streamSighting(install: Install, { time, event, sessionKey }: StreamEvent): Sighting {
  return {
    source: "gateway stream",
    time,
    moment: "end",
    kind: "event",
    event,
    ...sessionOf(install, sessionKey),
    runs: expectedRuns(install, event, time),
  };
}
