export const EVENTS = [
  "command:new",
  "command:reset",
  "command:stop",
  "session:auto-reset",
  "session:patch",
  "session:compact:before",
  "session:compact:after",
  "agent:bootstrap",
  "gateway:startup",
  "gateway:shutdown",
  "gateway:pre-restart",
  "message:received",
  "message:transcribed",
  "message:preprocessed",
  "message:sent",
];

export const familyOf = (event: string) => event.replace(/:.*/s, "");

export const FAMILIES = [...new Set(EVENTS.map(familyOf))];

export const isKnownEvent = (event: string) => EVENTS.includes(event) || FAMILIES.includes(event);

export const listensTo = (subscriptions: string[], event: string) =>
  subscriptions.includes(event) || subscriptions.includes(familyOf(event));

/** Typed hooks, which only a plugin's `api.on` receives. Some have a near relative among the events above. */
export const PLUGIN_EVENTS = new Map<string, string | null>([
  ["before_reset", "command:reset"],
  ["before_compaction", "session:compact:before"],
  ["after_compaction", "session:compact:after"],
  ["gateway_start", "gateway:startup"],
  ["gateway_stop", "gateway:shutdown"],
  ["message_received", "message:received"],
  ["message_sent", "message:sent"],
  ...`after_tool_call agent_end agent_turn_prepare before_agent_finalize before_agent_reply before_agent_run
    before_dispatch before_install before_message_write before_model_resolve before_prompt_build
    before_tool_call channel_pairing_requested cron_changed cron_reconciled heartbeat_prompt_contribution
    inbound_claim llm_input llm_output message_sending model_call_ended model_call_started reply_dispatch
    reply_payload_sending resolve_exec_env session_end session_start skill_changed skill_proposal_changed
    skill_proposal_evaluate subagent_delivery_target subagent_ended subagent_progress subagent_spawned
    tool_result_persist`
    .split(/\s+/)
    .map((name) => [name, null] as const),
]);
