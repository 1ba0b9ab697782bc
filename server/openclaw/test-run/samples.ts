// A Telegram chat and a voice note in web chat, as OpenClaw 2026.9.6 tells of them.
// e2e/recorder-journey.spec.ts compares each with what a real gateway emits.
import path from "node:path";
import { familyOf } from "@/lib/event-filter";
import { WORKSPACE, type TestInput, type TestSample } from "@/lib/test-run";
import { Failure } from "@/server/errors";
import { codeList, didYouMean } from "@/server/wording";
import { factsOf, type EventFacts } from "../event-facts";
import { EVENTS } from "../events";
import type { Survey } from "../survey";

/** Fixed for the life of the process, so that a sample that is asked for twice is the same. */
const NOW = Math.floor(Date.now() / 1000) * 1000;
const HOUR_AGO = NOW - 60 * 60 * 1000;

const SUPPLIED: TestSample["supplied"] = [
  { name: "cfg", note: "Your real config is added when the handler runs." },
  { name: "deps", note: "An empty object: the gateway's services exist only in its own process." },
];

const senderId = "1234567";
const address = `telegram:${senderId}`;
const sessionId = "5f0c2a9e-7b1d-4c36-9a58-2e6d41b7c803";
const text = "What is on my calendar today?";
const reply = "You have a design review at 14:00.";
const workspaceDir = WORKSPACE;

const chat = { channelId: "telegram", conversationId: address, messageId: "481" };
const sender = { provider: "telegram", surface: "telegram", senderId, senderName: "Mina" };
const voiceNote = { path: `${WORKSPACE}/voice-note.ogg`, contentType: "audio/ogg", kind: "audio" };
const transcribed = `[Audio]\nTranscript:\n${text}`;

/** A real entry has some thirty fields more, which come and go. */
const sessionEntry = {
  sessionId,
  chatType: "direct",
  createdVia: "channel",
  createdAt: HOUR_AGO,
  sessionStartedAt: HOUR_AGO,
  updatedAt: NOW,
  lastInteractionAt: NOW,
  systemSent: true,
  abortedLastRun: false,
  totalTokens: 18_400,
};

const previousSessionMemory = {
  status: "available",
  content: `user: ${JSON.stringify(text)}\nassistant: ${JSON.stringify(reply)}`,
  originClass: "agent",
};

const bootstrapFile = (name: string, content: string) => ({
  name,
  path: `${WORKSPACE}/${name}`,
  content,
  missing: false,
});

const compaction = { sessionId, missingSessionKey: false };
const restart = { reason: "gateway restarting", restartExpectedMs: 1500 };

function contexts(
  agentId: string,
  sessionKey: string,
  stateDir: string,
): Record<string, TestInput["context"]> {
  const storePath = path.join(stateDir, "agents", agentId, "sessions", "sessions.json");
  const ending = { agentId, workspaceDir, storePath, previousSessionMemory };
  const command = { commandSource: "telegram", senderId };
  const reset = {
    ...command,
    ...ending,
    sessionEntry: { ...sessionEntry, sessionStartedAt: NOW, systemSent: false, totalTokens: 0 },
    previousSessionEntry: sessionEntry,
  };
  return {
    "command:new": reset,
    "command:reset": reset,
    "command:stop": { ...command, sessionId, sessionEntry: { ...sessionEntry, abortedLastRun: true } },
    "session:auto-reset": {
      reason: "idle",
      ...ending,
      sessionEntry: { sessionId },
      nextSessionId: sessionId,
      nextSessionKey: sessionKey,
    },
    "session:patch": {
      patch: { key: sessionKey, label: "Planning" },
      sessionEntry: { ...sessionEntry, label: "Planning" },
    },
    "session:compact:before": {
      ...compaction,
      messageCount: 120,
      tokenCount: 164_000,
      messageCountOriginal: 120,
      tokenCountOriginal: 164_000,
    },
    "session:compact:after": {
      ...compaction,
      messageCount: 14,
      compactedCount: 106,
      summaryLength: 3200,
      tokensBefore: 164_000,
      firstKeptEntryId: "b28874c5-1884-400c-8294-bce8571a1d09",
    },
    "agent:bootstrap": {
      agentId,
      sessionKey,
      sessionId,
      workspaceDir,
      bootstrapFiles: [
        bootstrapFile("AGENTS.md", "# AGENTS.md\n\nKeep workspace conventions here.\n"),
        bootstrapFile("SOUL.md", "# SOUL.md\n\nBe brief and kind.\n"),
        bootstrapFile("IDENTITY.md", "# IDENTITY.md\n\n- Name: Claw\n"),
        bootstrapFile("USER.md", "# USER.md\n\n- Name: Mina\n"),
      ],
    },
    "gateway:startup": { workspaceDir },
    "gateway:shutdown": restart,
    "gateway:pre-restart": restart,
    "message:received": {
      from: address,
      content: text,
      timestamp: NOW,
      ...chat,
      accountId: "default",
      metadata: { to: address, ...sender },
    },
    "message:transcribed": {
      transcript: text,
      body: transcribed,
      bodyForAgent: transcribed,
      from: "",
      channelId: "webchat",
      conversationId: sessionKey,
      messageId: "f9623011-e3a1-4d1d-8b19-4b376eeebe55",
      senderId: "gateway-client",
      provider: "webchat",
      surface: "webchat",
      media: [voiceNote],
      mediaPath: voiceNote.path,
      mediaType: voiceNote.contentType,
    },
    "message:preprocessed": {
      body: `[Telegram Mina id:${senderId}] Mina: ${text}`,
      bodyForAgent: text,
      from: address,
      to: address,
      timestamp: NOW,
      ...chat,
      ...sender,
      isGroup: false,
    },
    "message:sent": { to: address, content: reply, success: true, ...chat, accountId: "default" },
  };
}

export function factsFor(event: string): EventFacts {
  const facts = factsOf(event);
  if (facts) return facts;
  const members = EVENTS.filter((name) => familyOf(name) === event);
  const hint =
    members.length > 0
      ? ` It is a family: choose ${codeList(members, "or")}.`
      : didYouMean(event, EVENTS) || ` The events are ${codeList(EVENTS)}.`;
  throw new Failure("not-found", `OpenClaw emits no event \`${event}\`.${hint}`);
}

export function suppliedFor(event: string): TestSample["supplied"] {
  const { fields } = factsFor(event);
  return SUPPLIED.filter(({ name }) => fields.some((field) => field.name === name));
}

export function sampleFor(event: string, agentId: string, stateDir: string): TestSample {
  const supplied = suppliedFor(event);
  // The gateway's own events have their name for a session key.
  const sessionKey = familyOf(event) === "gateway" ? event : `agent:${agentId}:main`;
  const context = structuredClone(contexts(agentId, sessionKey, stateDir)[event] ?? {});
  return { event, input: { sessionKey, context }, supplied };
}

export function sampleOf(event: string, { agent, install }: Survey): TestSample {
  return sampleFor(event, (agent ?? install.roster.agents[0])?.id ?? "main", install.paths.stateDir);
}
