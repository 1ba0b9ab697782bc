import type { TypedHook } from "@/lib/plugins";
import type { Rules } from "../releases/rules";

type Row = [name: string, when: string, traits?: Partial<TypedHook>];

const CHANGES: Partial<TypedHook> = { can: ["change"], runs: "in-order" };
const GUARDS: Partial<TypedHook> = { can: ["block", "change"], runs: "in-order" };
const ANSWERS: Partial<TypedHook> = { can: ["answer"], runs: "in-order" };
const BLOCKS: Partial<TypedHook> = { can: ["block"], runs: "in-order", failsClosed: true };
const READS_CHAT: Partial<TypedHook> = { needs: ["allowConversationAccess"] };
const WRITES_PROMPT: Partial<TypedHook> = {
  ...CHANGES,
  needs: ["allowConversationAccess", "allowPromptInjection"],
};

const STAGES: Record<string, Row[]> = {
  "Incoming messages": [
    ["channel_pairing_requested", "A stranger's direct message has opened a pairing request."],
    ["inbound_claim", "A message arrives in a conversation that is bound to this plugin.", ANSWERS],
    ["message_received", "A message has come in from a channel.", { relative: "message:received" }],
    ["before_dispatch", "A message is about to be handed to the agent.", ANSWERS],
    ["reply_dispatch", "OpenClaw is about to produce the reply in its usual way.", ANSWERS],
  ],
  "The agent's turn": [
    ["before_agent_reply", "A turn is about to go to the model.", { ...ANSWERS, ...READS_CHAT }],
    [
      "before_model_resolve",
      "The turn's provider and model are being chosen.",
      { ...CHANGES, ...READS_CHAT },
    ],
    ["agent_turn_prepare", "Context that plugins queued for this turn has been collected.", WRITES_PROMPT],
    [
      "heartbeat_prompt_contribution",
      "A heartbeat's prompt is being put together.",
      { ...CHANGES, needs: ["allowPromptInjection"] },
    ],
    ["before_prompt_build", "The prompt and the turn's tools are being put together.", WRITES_PROMPT],
    ["before_agent_run", "The prompt is final, and has not been sent.", { ...BLOCKS, ...READS_CHAT }],
    ["llm_input", "The prompt and history go to the model.", READS_CHAT],
    ["model_call_started", "A request to the provider begins. It carries no text."],
    ["model_call_ended", "A request to the provider has ended. It carries no text."],
    ["llm_output", "The model's output and token usage are in.", READS_CHAT],
    [
      "before_agent_finalize",
      "The model has answered, and can be sent back for another pass.",
      { ...CHANGES, ...READS_CHAT },
    ],
    ["agent_end", "The turn is over, whether or not it succeeded.", READS_CHAT],
  ],
  Tools: [
    ["before_tool_call", "A tool is about to run.", { ...GUARDS, failsClosed: true }],
    ["resolve_exec_env", "The environment of an `exec` command is being put together.", CHANGES],
    ["after_tool_call", "A tool has returned or failed."],
    [
      "tool_result_persist",
      "A tool's result is about to enter the transcript.",
      { ...CHANGES, runs: "sync" },
    ],
    ["before_message_write", "Any message is about to enter the transcript.", { ...GUARDS, runs: "sync" }],
  ],
  "Outgoing messages": [
    ["reply_payload_sending", "A reply, with its media, is about to be delivered.", GUARDS],
    ["message_sending", "Text is about to go out on a channel.", GUARDS],
    ["message_sent", "A delivery has succeeded or failed.", { relative: "message:sent" }],
  ],
  Sessions: [
    ["session_start", "A session begins or is resumed."],
    ["before_compaction", "The history is about to be summarized.", { relative: "session:compact:before" }],
    ["after_compaction", "The history has been summarized.", { relative: "session:compact:after" }],
    ["before_reset", "A session is about to be reset.", { relative: "command:reset" }],
    ["session_end", "A session is reset, expires, is deleted or goes down with the gateway."],
  ],
  Subagents: [
    ["subagent_spawned", "A subagent has been launched."],
    ["subagent_progress", "A subagent's background run starts or ends."],
    ["subagent_delivery_target", "A subagent's result has no route to a chat yet.", CHANGES],
    ["subagent_ended", "A subagent has finished or was stopped."],
  ],
  "Skills and installs": [
    ["before_install", "A skill or plugin is staged, and not yet installed.", BLOCKS],
    ["skill_proposal_evaluate", "A draft in the Skill Workshop is up for judgement.", { can: ["block"] }],
    ["skill_proposal_changed", "A Skill Workshop proposal has moved to another state."],
    ["skill_changed", "A skill has been created, updated or removed."],
  ],
  "Gateway and cron": [
    ["gateway_start", "The gateway is up.", { relative: "gateway:startup" }],
    ["cron_reconciled", "The whole set of cron jobs is known, after a start or a reload."],
    ["cron_changed", "A cron job is added, edited, removed, scheduled, begun or done."],
    ["gateway_stop", "The gateway is going down.", { relative: "gateway:shutdown" }],
  ],
};

/** The hooks that only a plugin's `api.on` receives, by name. A test holds them to the newest tested release. */
export const TYPED_HOOKS: ReadonlyMap<string, TypedHook> = new Map(
  Object.entries(STAGES).flatMap(([stage, rows]) =>
    rows.map(([name, when, traits]): [string, TypedHook] => [
      name,
      { name, stage, when, can: [], runs: "together", ...traits },
    ]),
  ),
);

export function typedNamesOf({ absentTypedHooks, moreTypedHooks }: Rules): string[] {
  return [...TYPED_HOOKS.keys(), ...moreTypedHooks].filter((name) => !absentTypedHooks.includes(name));
}
