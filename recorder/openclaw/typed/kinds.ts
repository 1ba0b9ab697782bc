// How OpenClaw 2026.9.6 calls each typed hook, and what it makes of the answer.

export interface Kind {
  /** `parallel` handlers start together. The others take turns, and a `sync` one is not awaited. */
  mode: "parallel" | "serial" | "sync";
  /** The field that stops the action when it is true, and the one that says why. */
  block?: [flag: string, reason?: string];
  /** The fields of an answer that have an effect. `*` is any. */
  fields?: string[];
}

const OBSERVERS = `model_call_started model_call_ended llm_input llm_output agent_end before_compaction
  after_compaction before_reset channel_pairing_requested message_received message_sent after_tool_call
  session_start session_end subagent_spawned subagent_progress subagent_ended cron_changed
  skill_proposal_evaluate skill_proposal_changed skill_changed`.split(/\s+/);
const CLAIMS = ["before_agent_reply", "inbound_claim", "before_dispatch", "reply_dispatch"];
const CONTEXT = ["prependContext", "appendContext"];
const SYSTEM = ["systemPrompt", "prependSystemContext", "appendSystemContext"];

const serial = (fields: string[], block?: Kind["block"]): Kind => ({ mode: "serial", fields, block });

export const KINDS = new Map<string, Kind>([
  ...OBSERVERS.map((name): [string, Kind] => [name, { mode: "parallel" }]),
  ...CLAIMS.map((name): [string, Kind] => [name, serial(["handled"])]),
  ["before_model_resolve", serial(["modelOverride", "providerOverride"])],
  ["agent_turn_prepare", serial(CONTEXT)],
  ["heartbeat_prompt_contribution", serial(CONTEXT)],
  ["before_prompt_build", serial([...CONTEXT, ...SYSTEM, "toolsAllow"])],
  ["before_agent_run", serial([])],
  ["before_agent_finalize", serial(["action"])],
  ["before_tool_call", serial(["params", "requireApproval"], ["block", "blockReason"])],
  ["before_install", serial(["findings"], ["block", "blockReason"])],
  ["resolve_exec_env", serial(["*"])],
  ["message_sending", serial(["content", "metadata"], ["cancel", "cancelReason"])],
  ["reply_payload_sending", serial(["payload"], ["cancel", "reason"])],
  ["subagent_delivery_target", serial(["origin"])],
  ["tool_result_persist", { mode: "sync", fields: ["message"] }],
  ["before_message_write", { mode: "sync", fields: ["message"], block: ["block"] }],
]);

const OWN_RUNNER = "OpenClaw calls it through a runner of its own, which the recorder cannot reach.";
const LEFT_ALONE = new Map([
  ["gateway_start", OWN_RUNNER],
  ["cron_reconciled", OWN_RUNNER],
  ["gateway_stop", "OpenClaw finds its plugin by the handler's identity, so a wrapper would break clean-up."],
]);

export function whyUntraced(name: string, isTracing: boolean): string | null {
  if (KINDS.has(name)) return isTracing ? null : "Tracing of typed hooks is off.";
  return LEFT_ALONE.get(name) ?? "The recorder does not know how OpenClaw calls this hook.";
}

const ODD_METHODS = new Map([
  ["runAuthorizedPromptBuild", "before_prompt_build"],
  ["runInboundClaimForPlugin", "inbound_claim"],
  ["runInboundClaimForPluginOutcome", "inbound_claim"],
]);

/** The runner's `runBeforeToolCall` dispatches `before_tool_call`. */
export function hookOfMethod(method: string): string {
  const snake = method.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return ODD_METHODS.get(method) ?? snake.replace(/^run_/, "");
}
