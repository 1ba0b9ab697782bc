import type { EventRecord, Json } from "@/recorder/openclaw/format";
import { TOOL_CALL, toolCall } from "./tool-calls";

/** An event before any handler has seen it. `afterMs` counts from the end of the one before. */
export type Cue = Pick<EventRecord, "event" | "sessionKey" | "context"> &
  Partial<Pick<EventRecord, "omitted">> & { afterMs: number };

// prettier-ignore
export const CHATS = [
  { agentId: "main", channel: "telegram", peer: "1042", key: "telegram:direct:1042",
    talk: [["내일 오전 회의 일정 알려줘", "내일 10시에 디자인 리뷰가 있습니다."], ["지난주 메모 요약해 줘", "지난주 메모 세 건을 요약했습니다."]] },
  { agentId: "ops", channel: "discord", peer: "7731", key: "discord:channel:alerts",
    talk: [["Why is db-2 at 91% disk?", "Old WAL files: 38 GB can go."], ["Silence the queue alert for an hour", "Silenced for an hour."]] },
  { agentId: "main", channel: "webchat", peer: "operator", key: "main",
    talk: [["Draft the release notes for 2.4", ""], ["Which API routes have no tests?", ""]] },
  { agentId: "main", channel: "telegram", peer: "2208", key: "telegram:group:-100200:topic:7",
    talk: [["请把今天的部署记录整理一下", "今天共部署三次，全部成功。"], ["明天上海会下雨吗？", "明天下午有小雨，记得带伞。"]] },
  { agentId: "ops", channel: "slack", peer: "U0241", key: "slack:channel:deploys",
    talk: [["Is staging green?", "Yes, all 212 checks passed."], ["Roll back checkout to 2.3.1", "Rolled back. Errors are falling."]] },
] as const;

// prettier-ignore
const PLOT = [
  "chat", "reset", "chat", "voice", "new", "chat", "patch", "chat", "reset",
  "compact", "chat", "new", "stop", "chat", "idle", "reset", "chat",
] as const;

const NO_CONFIG = { cfg: { why: "never" } } as const;

/** What happens in the demo's nth turn. The same turn always gives the same events. */
export function scene(turn: number, workspaceOf: (agentId: string) => string): Cue[] {
  const { agentId, channel, peer, key, talk } = CHATS[turn % CHATS.length] ?? CHATS[0];
  const [question, answer] = talk[turn % 2 === 0 ? 0 : 1];
  const sessionKey = `agent:${agentId}:${key}`;
  const sessionId = `5e55${String(turn).padStart(4, "0")}-9c1d-4b7a-a2f3-60d1c8e4b590`;
  const workspaceDir = workspaceOf(agentId);
  const cue = (event: string, afterMs: number, context: Record<string, Json>, omitted?: Cue["omitted"]) => ({
    event,
    afterMs,
    sessionKey,
    context,
    omitted,
  });

  const message = { channelId: channel, conversationId: peer, messageId: String(4000 + turn) };
  const inbound = { ...message, from: `${channel}:${peer}` };
  const body = { ...inbound, body: question, senderId: peer, provider: channel, surface: channel };
  const received = cue("message:received", 0, { ...inbound, content: question });
  const bootstrapFiles = ["AGENTS.md", "SOUL.md"].map((name) => ({ name, path: `${workspaceDir}/${name}` }));
  const success = turn % 13 !== 0;
  const delivery = { ...message, to: peer, content: answer, success };
  const reply = [
    cue("message:preprocessed", 35, { ...body, isGroup: /group|channel/.test(key) }, NO_CONFIG),
    cue("agent:bootstrap", 120, { workspaceDir, bootstrapFiles, sessionId, agentId }, NO_CONFIG),
    ...(agentId === "main" ? [cue(TOOL_CALL, 700, toolCall(turn))] : []),
    // A reply in the web chat fires no `message:sent`.
    ...(channel === "webchat"
      ? []
      : [cue("message:sent", 1400, success ? delivery : { ...delivery, error: "429 Too Many Requests" })]),
  ];

  const command = { commandSource: channel, senderId: peer, sessionEntry: { sessionId } };
  const size = { sessionId, messageCount: 180 + (turn % 40), tokenCount: 151_000 + turn * 37 };
  const step = PLOT[turn % PLOT.length] ?? "chat";
  switch (step) {
    case "chat":
      return [received, ...reply];
    case "voice": {
      const voice = { ...body, transcript: question, mediaType: "audio/ogg" };
      return [received, cue("message:transcribed", 900, voice, NO_CONFIG), ...reply];
    }
    case "idle": {
      const reset = { agentId, workspaceDir, reason: "idle", nextSessionId: sessionId };
      return [received, cue("session:auto-reset", 20, reset, NO_CONFIG), ...reply];
    }
    case "new":
    case "reset":
      return [cue(`command:${step}`, 0, { ...command, agentId, workspaceDir }, NO_CONFIG)];
    case "stop":
      return [cue("command:stop", 0, { ...command, sessionId })];
    case "patch":
      return [cue("session:patch", 0, { patch: { key: sessionKey, label: "배포 점검" } }, NO_CONFIG)];
    case "compact":
      return [
        cue("session:compact:before", 0, size),
        cue("session:compact:after", 2600, { sessionId, messageCount: 24, tokensBefore: size.tokenCount }),
      ];
  }
}

/** An event as the recorder keeps it without the opt-in. */
export function withoutText(cue: Cue): Cue {
  const [context, omitted]: [Cue["context"], Cue["omitted"]] = [{}, { ...cue.omitted }];
  for (const [field, value] of Object.entries(cue.context)) {
    const isText = typeof value === "string" && ["content", "body", "transcript"].includes(field);
    if (isText) omitted[field] = { why: "text", length: value.length };
    else if (field === "params") omitted[field] = { why: "text" };
    else context[field] = value;
  }
  return { ...cue, context, omitted };
}
