import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { layOut } from "@/e2e/support/layout";
import { startReceiver } from "@/e2e/support/otlp-receiver";
import { appendSpool, ran, recorded } from "@/e2e/support/spool";
import { programs } from "@/server/programs";
import { Registry } from "@/server/registry";
import { openTelemetry } from "./telemetry";

afterAll(removeHomes);

test("the demo exports nothing, whatever is set", async () => {
  const host = { cwd: "/", env: { OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:1" } };
  expect(await (await openTelemetry(host, true)).status()).toEqual({
    state: "off",
    reason: "The demo sends nothing.",
  });
});

test("both programs' events are exported once, with no more than the history holds", async () => {
  const receiver = await startReceiver();
  const { home, host } = layOut({
    config: { gateway: { auth: { token: "planted-token" } }, logging: { file: "~/gateway.log" } },
    files: { ".claude/settings.json": "{}", "app/README.md": "", "other/README.md": "" },
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" },
  });
  writeFiles(home, { ".claude.json": JSON.stringify({ projects: { [`${home}/other`]: {} } }) });
  const env = { ...host.env, HOOKSCOPE_HOME: `${home}/data`, CLAUDE_CONFIG_DIR: undefined };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

  // File times are coarser than the clock, so the export starts well before the records are written.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 60_000 });
  const telemetry = await openTelemetry(host, false).finally(() => vi.useRealTimers());
  const found = programs.map((program) => ({
    program,
    site: program.locate({ offline: true, project: `${home}/app` }),
  }));
  const registry = new Registry({ found, defaultKey: "openclaw", readOnly: false, demo: null, telemetry });
  onTestFinished(async () => {
    telemetry.stop();
    await registry.close();
    await receiver.close();
    vi.unstubAllEnvs();
  });
  appendSpool(home, [recorded({ runs: [ran("audit", { messages: ["key planted-token"] })] })]);
  const call = { session_id: "s", hook_event_name: "UserPromptSubmit", prompt: "private words" };
  writeFiles(home, { ".claude/hookscope/spool/event-1": `${home}/app\0${JSON.stringify(call)}\0` });
  await registry.startRecording();
  const context = await registry.open(`claude-code:${home}/other`);

  const said = [];
  telemetry.start((line) => said.push(line));
  await expect
    .poll(context.telemetry, { timeout: 40_000 })
    .toMatchObject({ state: "working", sent: 2, queued: 0 });
  expect(said).toEqual([
    `Traces go to ${receiver.url}/v1/traces (http/json).`,
    "The receiver of traces answers.",
  ]);
  expect(
    receiver.spans.map(({ name, attributes }) => [name, attributes["hookscope.program"]]).sort(),
  ).toEqual([
    ["UserPromptSubmit", "claude-code"],
    ["audit", undefined],
    ["command:new", "openclaw"],
  ]);
  const bodies = receiver.requests.map(({ body }) => body).join();
  expect(bodies).toContain("key ••••••");
  expect(bodies).not.toMatch(/planted-token|private words/);
}, 60_000);
