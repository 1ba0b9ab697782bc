// What OpenClaw 2026.9.6 does for each event, read from every place in its source that emits one.
import type { EventFacts as SharedFacts } from "@/lib/event-map";
import * as fields from "./event-fields";

export interface EventFacts extends SharedFacts {
  /** Whether the gateway waits for the handlers, so that a slow one holds it up. */
  awaited: boolean;
  /** What becomes of the replies that handlers push. */
  replies: { delivered: boolean; note: string };
}

const GATEWAY_STARTS = "The gateway starts";
const MESSAGE_ARRIVES = "A message arrives";
const AGENT_ANSWERS = "The agent answers";
const SESSION_CHANGES = "A session changes";
const GATEWAY_STOPS = "The gateway stops";

const DROPPED = { delivered: false, note: "Nothing reads the replies that handlers push." };

const TO_CHAT = {
  delivered: true,
  note: "Replies go to the chat in which the command was typed. They are dropped in web chat, and when a client resets the session through the gateway's API.",
};

const AS_NOTICE = {
  delivered: true,
  note: "Replies reach the chat when the session is compacted in the middle of a turn. They are dropped when someone asks for the compaction.",
};

const NOT_ON_AUTO_RESET = "An idle or daily reset emits `session:auto-reset` instead.";
const OWN_COMPACTION = "A context engine that compacts by itself does not emit it.";
const FAST_COMMANDS = "A command that a channel handles natively can skip this step.";

/** In the order of the life cycle. */
export const EVENT_FACTS: EventFacts[] = [
  {
    name: "gateway:startup",
    stage: GATEWAY_STARTS,
    when: "Shortly after the gateway has loaded its hooks and started its channels",
    awaited: false,
    replies: DROPPED,
    fields: fields.STARTUP,
    caveats: ["A config reload does not emit it, so a hook that you turn on waits for the next start."],
  },
  {
    name: "message:received",
    stage: MESSAGE_ARRIVES,
    when: "An incoming message is accepted for a session",
    awaited: false,
    replies: DROPPED,
    fields: fields.RECEIVED,
    caveats: [
      "A duplicate, or a message that belongs to no session, does not emit it.",
      "A handler can neither stop the message nor change it.",
    ],
  },
  {
    name: "message:transcribed",
    stage: MESSAGE_ARRIVES,
    when: "A message's audio has been turned into text",
    awaited: false,
    replies: DROPPED,
    fields: fields.TRANSCRIBED,
    caveats: ["An empty or failed transcription does not emit it.", FAST_COMMANDS],
  },
  {
    name: "message:preprocessed",
    stage: MESSAGE_ARRIVES,
    when: "Media and links have been read, just before the agent gets the message",
    awaited: false,
    replies: DROPPED,
    fields: fields.PREPROCESSED,
    caveats: ["It fires even if there was nothing to read, or the reading failed.", FAST_COMMANDS],
  },
  {
    name: "agent:bootstrap",
    stage: AGENT_ANSWERS,
    when: "The workspace files for the agent's context are gathered",
    awaited: true,
    replies: DROPPED,
    fields: fields.BOOTSTRAP,
    caveats: [
      "It can fire on every turn, and not only on a session's first.",
      "A record with no `path` is dropped. The session's filters and the context budget apply after the handlers.",
    ],
  },
  {
    name: "session:compact:before",
    stage: AGENT_ANSWERS,
    when: "A long history is about to be summarised",
    awaited: true,
    replies: AS_NOTICE,
    fields: fields.BEFORE_COMPACTION,
    caveats: ["The compaction may still be skipped or fail, and a retry emits it again.", OWN_COMPACTION],
  },
  {
    name: "session:compact:after",
    stage: AGENT_ANSWERS,
    when: "The history has been summarised",
    awaited: true,
    replies: AS_NOTICE,
    fields: fields.AFTER_COMPACTION,
    caveats: ["A compaction that is skipped or fails does not emit it.", OWN_COMPACTION],
  },
  {
    name: "message:sent",
    stage: AGENT_ANSWERS,
    when: "A channel reports that a send succeeded or failed",
    awaited: false,
    replies: DROPPED,
    fields: fields.SENT,
    caveats: [
      "Replies in web chat do not emit it, and neither does a channel that sends by a route of its own.",
      "A send that belongs to no session does not emit it.",
    ],
  },
  {
    name: "command:new",
    stage: SESSION_CHANGES,
    when: "Someone sends `/new`, or a client asks for a new session in place of an old one",
    awaited: true,
    replies: TO_CHAT,
    fields: fields.RESET,
    caveats: [
      "A client that opens a session with `sessions.create` emits it only if it names a parent and sets `emitCommandHooks`.",
      NOT_ON_AUTO_RESET,
    ],
  },
  {
    name: "command:reset",
    stage: SESSION_CHANGES,
    when: "Someone sends `/reset`, or a client resets a session",
    awaited: true,
    replies: TO_CHAT,
    fields: fields.RESET,
    caveats: [
      "It is no proof of a reset: through the API, it fires before the reset is made.",
      NOT_ON_AUTO_RESET,
    ],
  },
  {
    name: "session:auto-reset",
    stage: SESSION_CHANGES,
    when: "A session is replaced because it was idle, or its day is over",
    awaited: false,
    replies: DROPPED,
    fields: fields.AUTO_RESET,
    caveats: [
      "It fires when the session is next used, and not at the moment when it expires.",
      "Hooks on `command:new` and `command:reset` do not run for it.",
    ],
  },
  {
    name: "session:patch",
    stage: SESSION_CHANGES,
    when: "A client changes a session's settings, or its model is switched",
    awaited: false,
    replies: DROPPED,
    fields: fields.PATCH,
    caveats: ["It fires even if the values were the same before. Other writes to a session do not emit it."],
  },
  {
    name: "command:stop",
    stage: SESSION_CHANGES,
    when: "The `/stop` command's handler has asked the run to end",
    awaited: true,
    replies: DROPPED,
    fields: fields.STOP,
    caveats: [
      "A plain `/stop` does not emit it: a faster path stops the run before the command's handler is reached.",
      "A turn that ends by itself does not emit it.",
    ],
  },
  {
    name: "gateway:shutdown",
    stage: GATEWAY_STOPS,
    when: "The gateway begins to stop or restart, with its channels still up",
    awaited: true,
    replies: DROPPED,
    fields: fields.SHUTDOWN,
    caveats: [
      "The gateway moves on after 5 s, but a handler that never returns can keep it from closing.",
      "A crash or `SIGKILL` does not emit it.",
    ],
  },
  {
    name: "gateway:pre-restart",
    stage: GATEWAY_STOPS,
    when: "After `gateway:shutdown`, if the gateway means to come back",
    awaited: true,
    replies: DROPPED,
    fields: fields.PRE_RESTART,
    caveats: [
      "The gateway moves on after 10 s, but a handler that never returns can keep it from closing.",
      "A plain `SIGTERM` emits only `gateway:shutdown`.",
    ],
  },
];

export const factsOf = (event: string) => EVENT_FACTS.find(({ name }) => name === event);
