import type { TestInput } from "@/lib/test-run";
import { snapshot } from "@/recorder/openclaw/context";
import { quoteHider } from "@/recorder/openclaw/quotes";
import type { Sighting } from "@/server/timeline/sighting";
import { mapFields } from "@/server/workbench/json-text";
import type { Install } from "../install";
import { recordsText } from "../recorder/configured";
import { channelOf } from "../timeline/channel";
import { sessionOf, storable } from "../timeline/sightings";
import type { Finding } from "./run";
import { maskOf } from "./surroundings";

/** A test run as the timeline keeps it: no more of its input than the recorder would keep, and no output. */
export function testSighting(install: Install, input: TestInput, finding: Finding, time: number): Sighting {
  const source = { mask: maskOf(install), expectedHooks: () => [] };
  const { context, omitted, withheld } = snapshot(
    mapFields(input.context, source.mask),
    recordsText(install.config),
  );
  const hideQuotes = quoteHider(withheld);
  const clean = (text: string) => storable(source, hideQuotes(text));
  const { hook, event, outcome, durationMs, messages, error, stack, errorPlace, files } = finding;
  return {
    source: "test run",
    time,
    moment: "start",
    kind: "test",
    event,
    ...sessionOf(source, input.sessionKey),
    channel: channelOf(context),
    runs: [
      {
        hook,
        outcome,
        startMs: 0,
        durationMs,
        messages: messages.map(clean),
        error: error && clean(error),
        stack: stack && clean(stack),
        // A draft's line means nothing in the saved file, to which the timeline would link.
        errorPlace: finding.draft ? undefined : errorPlace,
        files,
      },
    ],
    detail: finding.draft ? "Test run of an unsaved draft" : undefined,
    context: mapFields(context, clean),
    omitted,
  };
}
