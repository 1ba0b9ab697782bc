import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { benchFixture, serveHook } from "@/server/claude-code/fixtures/bench";
import { command, PROJECT, settingsWith } from "@/server/claude-code/fixtures/install";
import { runClaude } from "../support/claude-code";

/** Spelt so that the command's own text, which Claude Code quotes, does not hold it. */
const MARK = "M''ARK";
const json = (value: object) => `echo '${JSON.stringify(value)}'`;
const specific = (hookEventName: string, fields: object) =>
  json({ hookSpecificOutput: { hookEventName, ...fields } });
const BLOCK = json({ decision: "block", reason: MARK });
const ON_FAILURE = { onFailure: "block" };
const permission = (permissionDecision: string) =>
  specific("PreToolUse", { permissionDecision, permissionDecisionReason: MARK });

/** What the session must look like if the test run's words are true. */
async function expectAgreement(event: string, handler: object, env = {}) {
  const { run, home, project } = await benchFixture(
    { [PROJECT]: settingsWith(event, undefined, handler) },
    { env },
  );
  const { effect } = await run();
  const { requests } = await runClaude({
    ...{ home, cwd: project, env },
    calls: [{ name: "Bash", input: { command: "touch ran" } }],
    ...(event === "PermissionRequest" && { args: [] }),
  });
  const { kind } = effect;
  const isHeldUp = ["blocks", "asks", "defers"].includes(kind);
  const isErased = event === "UserPromptSubmit" && (isHeldUp || kind === "stops");
  const isRefused = event === "PermissionRequest" ? kind !== "allows" : event === "PreToolUse" && isHeldUp;
  const goesOn = event === "Stop" && ["blocks", "feedback"].includes(kind);
  const endsEarly =
    event !== "Stop" && (["stops", "defers"].includes(kind) || (event === "PostToolBatch" && isHeldUp));
  const reasonIsRead = !isErased && !endsEarly && kind !== "allows" && kind !== "stops";
  expect({
    toolRan: existsSync(path.join(project, "ran")),
    requests: Math.min(requests.length, 3),
    claudeRead: requests.some((body) => body.includes("MARK")),
  }).toEqual({
    toolRan: !isErased && !isRefused,
    requests: isErased ? 0 : endsEarly ? 1 : goesOn ? 3 : 2,
    claudeRead: [effect.context, reasonIsRead && effect.reason].join().includes("MARK"),
  });
}

test.each<[string, string, object?]>([
  ["PreToolUse", `echo ${MARK}`],
  ["PreToolUse", `echo ${MARK} >&2; exit 1`],
  ["PreToolUse", `echo ${MARK} >&2; exit 2`],
  ["PreToolUse", `echo ${MARK}; exit 2`],
  ["PreToolUse", `echo ${MARK} >&2; exit 1`, ON_FAILURE],
  ["PreToolUse", "exit 2", { async: true }],
  ["PreToolUse", `${json({ async: true })}; sleep 0.2; exit 2`],
  ["PreToolUse", "sleep 5", { timeout: 0.2 }],
  ["PreToolUse", "sleep 5", { timeout: 0.2, ...ON_FAILURE }],
  ["PreToolUse", "echo '{bad'", ON_FAILURE],
  ["PreToolUse", "echo '{bad}'", ON_FAILURE],
  ["PreToolUse", BLOCK],
  ["PreToolUse", `echo first; ${BLOCK}`],
  ["PreToolUse", json({ decision: "deny" })],
  ["PreToolUse", json({ permissionDecision: "deny" })],
  ["PreToolUse", json({ hookSpecificOutput: { permissionDecision: "deny" } })],
  ["PreToolUse", json({ continue: false, stopReason: MARK })],
  ["PreToolUse", specific("PostToolUse", { additionalContext: MARK })],
  ["PreToolUse", `${specific("PreToolUse", { additionalContext: MARK })}; exit 1`],
  ["PreToolUse", permission("allow")],
  ["PreToolUse", permission("ask")],
  ["PreToolUse", permission("defer")],
  ["PreToolUse", `${permission("deny")}; exit 1`],
  ["PreToolUse", `${permission("deny")}; exit 2`],
  ["PreToolUse", `${permission("allow")}; exit 2`],
  ["PermissionRequest", `echo ${MARK} >&2; exit 2`],
  ["PermissionRequest", `echo ${MARK} >&2; exit 1`, ON_FAILURE],
  ["PermissionRequest", specific("PermissionRequest", { decision: { behavior: "allow" } })],
  ["PermissionRequest", specific("PermissionRequest", { decision: { behavior: "deny", message: MARK } })],
  ["PostToolUse", `echo ${MARK} >&2; exit 2`],
  ["PostToolUse", `echo ${MARK} >&2; exit 1`, ON_FAILURE],
  ["PostToolUse", BLOCK],
  ["PostToolUse", json({ continue: false })],
  ["PostToolBatch", "exit 2"],
  ["UserPromptSubmit", `echo ${MARK}`],
  ["UserPromptSubmit", `echo ${MARK}; exit 1`],
  ["UserPromptSubmit", "exit 1", ON_FAILURE],
  ["UserPromptSubmit", BLOCK],
  ["UserPromptSubmit", json({ additionalContext: MARK })],
  ["SessionStart", `echo '{${MARK}'`],
  ["SessionStart", `echo '{${MARK}}'`],
  ["SessionStart", `echo ${MARK}; exit 2`],
  ["SessionStart", specific("SessionStart", { additionalContext: MARK })],
  ["SessionStart", json({ continue: false })],
  ["Stop", BLOCK],
  ["Stop", "exit 1", ON_FAILURE],
  ["Stop", specific("Stop", { additionalContext: MARK })],
  ["Stop", json({ decision: "block", reason: MARK, continue: false })],
])("%s: %s %j", (event, text, fields) => expectAgreement(event, command(text, fields)));

test.each([
  [200, '{"decision":"block","reason":"MARK"}', {}],
  [403, '{"decision":"block","reason":"MARK"}', {}],
  [500, "", ON_FAILURE],
  [200, "", ON_FAILURE],
  [200, "OK", ON_FAILURE],
  [307, "", ON_FAILURE],
])("HTTP %i: %s %j", async (status, body, fields) => {
  const url = await serveHook((request, response) =>
    request.url === "/moved" ? response.end() : response.writeHead(status, { location: "/moved" }).end(body),
  );
  await expectAgreement("PreToolUse", { type: "http", url, ...fields });
});

test("headers are filled in as the real CLI fills them", async () => {
  const seen = [];
  const url = await serveHook((request, response) => {
    seen.push(request.headers["x-all"]);
    response.end();
  });
  const headers = { "X-All": "a$ONE-${TWO}-$THREE-$ANTHROPIC_API_KEY-$lower-$CLAUDE_PROJECT_DIR-z" };
  const allowedEnvVars = ["ONE", "TWO", "ANTHROPIC_API_KEY", "lower", "CLAUDE_PROJECT_DIR"];
  const env = { ONE: "1", TWO: "2", THREE: "3", ANTHROPIC_API_KEY: "dummy", lower: "4" };
  await expectAgreement("PreToolUse", { type: "http", url, headers, allowedEnvVars }, env);
  expect(seen).toHaveLength(2);
  expect(seen[0]).toBe(seen[1]);
});
