import { appendFileSync } from "node:fs";
import path from "node:path";
import type { Host } from "../host";
import { locate } from "../locate";

// The demo has no gateway, so this writes the lines that one would, for the real readers to find.

const INTERVAL_MS = 6000;
const PAST_COMMANDS = 60;
const PAST_GAP_MS = 37 * 60_000;

const SESSIONS = [
  { sessionKey: "agent:main:telegram:direct:1042", source: "telegram", senderId: "1042" },
  { sessionKey: "agent:ops:discord:channel:alerts", source: "discord", senderId: "7731" },
  { sessionKey: "agent:main:main", source: "webchat", senderId: "unknown" },
  { sessionKey: "agent:main:telegram:group:-100200:topic:7", source: "telegram", senderId: "1042" },
  { sessionKey: "agent:ops:slack:channel:deploys", source: "slack", senderId: "U0241" },
];
const ACTIONS = ["new", "reset", "new", "new", "stop", "reset", "new"];

function logGateway(host: Host, time: number, subsystem: string, message: string) {
  const line = {
    1: message,
    _meta: { name: JSON.stringify({ subsystem }), date: new Date(time).toISOString() },
  };
  appendFileSync(path.join(locate(host).stateDir, "logs", "gateway.log"), `${JSON.stringify(line)}\n`);
}

function logCommand(host: Host, turn: number, time: number) {
  const action = ACTIONS[turn % ACTIONS.length];
  const line = { timestamp: new Date(time).toISOString(), action, ...SESSIONS[turn % SESSIONS.length] };
  appendFileSync(locate(host).commandsLog, `${JSON.stringify(line)}\n`);
  if (action === "reset" && turn % 3 === 0) {
    logGateway(
      host,
      time + 40,
      "internal-hooks",
      "Hook error [command:reset]: connect ECONNREFUSED 127.0.0.1:5432",
    );
  }
}

export function writePast(host: Host) {
  const start = Date.now() - (PAST_COMMANDS + 1) * PAST_GAP_MS;
  logGateway(host, start, "hooks:loader", "Failed to load hook usage-report: Expected ',', got ';'");
  logGateway(host, start + 20, "gateway/hooks", "loaded 6 internal hook handlers");
  for (let turn = 1; turn <= PAST_COMMANDS; turn++) {
    logCommand(host, turn, start + turn * PAST_GAP_MS + ((turn * 7_919_333) % PAST_GAP_MS));
  }
}

/** Adds a command every few seconds, while `isLogging` says that command-logger is on. Returns the way to stop. */
export function startTrickle(host: Host, isLogging: () => Promise<boolean>): () => void {
  let turn = PAST_COMMANDS;
  const tick = async () => {
    if (await isLogging()) logCommand(host, ++turn, Date.now());
  };
  const timer = setInterval(() => void tick(), INTERVAL_MS);
  return () => clearInterval(timer);
}
