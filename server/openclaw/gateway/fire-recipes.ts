// How each event is caused in OpenClaw 2026.9.6. No recipe starts an agent's turn, since an agent has tools
// that reach real chats: the only messages sent are commands that the gateway answers by itself.

/** What can be done to the scratch session. Each resolves once the gateway has finished. */
export interface Scratch {
  call(method: string, params?: object): Promise<void>;
  command(text: string): Promise<void>;
}

export interface Recipe {
  /** Completes "Opens a scratch session and…". */
  how: string;
  /** All the events that it causes, in order. */
  causes: string[];
  callsModel: boolean;
  perform(scratch: Scratch): Promise<void>;
}

const MESSAGE_EVENTS = ["message:received", "message:preprocessed"];

const reset = (reason: "new" | "reset"): Recipe => ({
  how: "resets it through the gateway's API, which drops replies",
  causes: [`command:${reason}`],
  callsModel: false,
  perform: (scratch) => scratch.call("sessions.reset", { reason }),
});

const patch: Recipe = {
  how: "changes its `verboseLevel`",
  causes: ["session:patch"],
  callsModel: false,
  perform: (scratch) => scratch.call("sessions.patch", { verboseLevel: "on" }),
};

const message: Recipe = {
  how: "sends it `/whoami` as web chat",
  causes: MESSAGE_EVENTS,
  callsModel: false,
  perform: (scratch) => scratch.command("/whoami"),
};

const bootstrap: Recipe = {
  how: "sends it `/context list`, which gathers the workspace's files",
  causes: [...MESSAGE_EVENTS, "agent:bootstrap"],
  callsModel: false,
  perform: (scratch) => scratch.command("/context list"),
};

const compaction: Recipe = {
  how: "sends it `/whoami`, then has it compacted",
  causes: [...MESSAGE_EVENTS, "agent:bootstrap", "session:compact:before", "session:compact:after"],
  callsModel: true,
  async perform(scratch) {
    await scratch.command("/whoami");
    await scratch.call("sessions.compact");
  },
};

export const FIREABLE = new Map<string, Recipe>([
  ["command:new", reset("new")],
  ["command:reset", reset("reset")],
  ["session:patch", patch],
  ["message:received", message],
  ["message:preprocessed", message],
  ["agent:bootstrap", bootstrap],
  ["session:compact:before", compaction],
  ["session:compact:after", compaction],
]);

const NEEDS_RESTART = "It takes a restart of the gateway, which interrupts every chat.";

export const NOT_FIREABLE = new Map([
  ["message:sent", "It takes a message to a real chat: replies in web chat do not emit it."],
  ["message:transcribed", "It takes real speech, and the agent would then answer it with all its tools."],
  ["command:stop", "No request causes it: a faster path takes `/stop` before the event is emitted."],
  ["session:auto-reset", "No request causes it: a session has to go idle, or outlive its day."],
  ["gateway:startup", NEEDS_RESTART],
  ["gateway:shutdown", NEEDS_RESTART],
  ["gateway:pre-restart", NEEDS_RESTART],
]);
