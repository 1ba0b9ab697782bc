import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { startMockAnthropic, type ToolCall } from "./mock-anthropic";
import { realClaudeCode, remedies } from "./programs";

export { realClaudeCode };

interface Session {
  home: string;
  /** The project. */
  cwd: string;
  /** What the mock model asks for, in order. */
  calls?: ToolCall[];
  prompt?: string;
  args?: string[];
  env?: Record<string, string>;
}

/** All that a session inherits: a home of its own, and the mock model. */
export const bareEnv = (home: string, modelUrl: string) => ({
  HOME: home,
  PATH: "/usr/bin:/bin",
  ANTHROPIC_BASE_URL: modelUrl,
  ANTHROPIC_API_KEY: "dummy",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_TELEMETRY: "1",
  DISABLE_AUTOUPDATER: "1",
  DISABLE_ERROR_REPORTING: "1",
});

async function launch({ home, cwd, calls = [], env }: Session, args: string[], input: string) {
  const program = realClaudeCode();
  if (!program) throw new Error(remedies.claudeCode);
  const model = await startMockAnthropic(calls);
  try {
    const child = spawn(program, ["-p", "--output-format", "stream-json", "--verbose", ...args], {
      cwd,
      env: { ...bareEnv(home, model.baseUrl), ...env },
    });
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    const lines = stdout.split("\n").filter((line) => line.startsWith("{"));
    return {
      code: child.exitCode,
      stderr,
      messages: lines.map((line) => JSON.parse(line)),
      requests: model.requests,
    };
  } finally {
    model.close();
  }
}

/** One turn of the real Claude Code. `requests` are the bodies that reached the model. */
export function runClaude(session: Session) {
  const { prompt = "go", args = ["--allowedTools", "Bash,Read,Edit,Write"] } = session;
  return launch(session, ["--include-hook-events", ...args], prompt);
}

/** Claude Code's own account of its hooks. Asking fires SessionStart and SessionEnd. */
export async function hooksListing(session: Session) {
  const request = { type: "control_request", request_id: "1", request: { subtype: "get_hooks_listing" } };
  const args = ["--input-format", "stream-json", ...(session.args ?? [])];
  const { messages, stderr } = await launch(session, args, `${JSON.stringify(request)}\n`);
  const answer = messages.find(({ type }) => type === "control_response")?.response?.response;
  if (!answer) throw new Error(`Claude Code gave no listing:\n${stderr}`);
  return answer;
}
