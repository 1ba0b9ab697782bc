import { familyOf } from "@/lib/event-filter";
import { seenOf, type EventExplanation, type EventMap, type Listener } from "@/lib/event-map";
import { VERDICTS, type Hook } from "@/lib/hook";
import type { EventCount } from "@/lib/runs";
import type { TimelineEvent } from "@/lib/timeline";
import { EVENT_FACTS, factsOf, type EventFacts } from "./event-facts";
import { gapsOf } from "./event-gaps";
import { isEmitted, listensTo } from "./events";
import type { RunOrder } from "./ladder/run-order";
import { NEWEST, type Rules } from "./releases/rules";

/** The hooks as they stand now. */
export interface Standing {
  hooks: Pick<Hook, "id" | "name" | "events" | "verdict" | "reason">[];
  runOrder: (event: string) => RunOrder;
}

/** A folder that shares its name with a listed hook has a suffix in its id, and runs go by name. */
const ownsItsName = ({ id, name }: Pick<Listener, "id" | "name">) => id === name;

function listenersOf({ hooks, runOrder }: Standing, event: string): Listener[] {
  // With no readable config there are no hooks, and no order to ask for.
  const order = hooks.length > 0 ? runOrder(event).hooks : [];
  const byId = new Map(hooks.map((hook) => [hook.id, hook]));
  const running = order.map((name) => {
    const hook = name === null ? undefined : byId.get(name);
    return { id: hook?.id ?? null, name: name ?? "unknown", verdict: hook?.verdict ?? null, idle: null };
  });
  const runningIds = new Set(running.map(({ id }) => id));
  const idle = hooks
    .filter(
      ({ id, events }) =>
        !runningIds.has(id) &&
        listensTo(
          events.map(({ name }) => name),
          event,
        ),
    )
    .map(({ id, name, verdict, reason }) => ({
      id,
      name,
      verdict,
      idle: ["good", "expected"].includes(VERDICTS[verdict].tone)
        ? "The gateway has not loaded it for this event"
        : reason,
    }));
  return [...running, ...idle];
}

function describe({ awaited, replies, caveats, ...facts }: EventFacts) {
  const waiting = awaited
    ? "The gateway waits for the handlers, so a slow one holds it up."
    : "The gateway does not wait for the handlers.";
  return {
    ...facts,
    traits: [...(awaited ? ["awaited"] : []), ...(replies.delivered ? ["can reply"] : [])],
    about: [
      {
        title: replies.delivered ? "Replies can be delivered" : "Replies are not delivered",
        text: replies.note,
      },
    ],
    caveats: [waiting, ...caveats],
  };
}

export function mapEvents(standing: Standing, counts: EventCount[], rules: Rules = NEWEST): EventMap {
  const events = EVENT_FACTS.filter(({ name }) => isEmitted(name, rules)).map((facts) => ({
    ...describe(facts),
    listeners: listenersOf(standing, facts.name),
    seen: seenOf(counts, facts.name),
    // commands.log and the gateway's stream tell of commands, and of nothing else.
    needsRecorder: familyOf(facts.name) !== "command",
  }));
  return {
    events: events.map((event) => ({ ...event, gaps: gapsOf(event, events) })),
    order: standing.hooks.length > 0 ? standing.runOrder("gateway:startup").basis : "predicted",
    sharesChannels: true,
  };
}

export function repliesOf({
  event,
  context,
}: Pick<TimelineEvent, "event" | "context">): EventFacts["replies"] | null {
  const replies = factsOf(event)?.replies ?? null;
  const source = context.commandSource;
  if (!replies?.delivered || typeof source !== "string") return replies;
  if (source === "webchat")
    return { delivered: false, note: "Web chat does not show the replies that handlers push." };
  if (source.startsWith("gateway:"))
    return {
      delivered: false,
      note: "This came through the gateway's API, which drops the replies that handlers push.",
    };
  return { delivered: true, note: "Replies go to the chat in which the command was typed." };
}

/** Verdicts are of now and the row is of then, so each reason says which it speaks of. */
function whyAbsent({ verdict, idle }: Listener, { runs }: TimelineEvent): string {
  const now = idle && verdict ? ` As of now: ${VERDICTS[verdict].label}. ${idle}.` : "";
  if (runs.some(({ hook }) => hook === null))
    return `It cannot be told whether it ran, since a run here has no name.${now}`;
  if (idle === null && runs.some(({ outcome }) => outcome === "running"))
    return "It has not had its turn, since an earlier handler has not returned.";
  return `It was not loaded for this event then.${now || " It is due to run the next time."}`;
}

const NO_CHAT = { delivered: false, note: "A scratch session has no chat for replies to reach." };

export function explainEvent(standing: Standing, row: TimelineEvent): EventExplanation {
  const ran = new Set(row.runs.map(({ hook }) => hook));
  const listeners = row.traced ? listenersOf(standing, row.event) : [];
  const absent = listeners.filter((listener) => !(ownsItsName(listener) && ran.has(listener.name)));
  // One that listens twice over is named once.
  const byId = new Map(absent.map((listener) => [listener.id, listener]));
  return {
    replies: row.session?.kind === "scratch" ? NO_CHAT : repliesOf(row),
    idle: [...byId].flatMap(([id, listener]) =>
      id === null ? [] : { id, name: listener.name, reason: whyAbsent(listener, row) },
    ),
  };
}
