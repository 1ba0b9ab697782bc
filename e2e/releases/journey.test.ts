import { readFileSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { intent } from "@/lib/intent";
import { startRuntime } from "@/server/openclaw/runtime";
import { runCli } from "../support/cli";
import { runOpenClaw, startGateway } from "../support/gateway";
import { createHome, removeHomes } from "../support/home";
import { hookFiles } from "../support/layout";

afterAll(removeHomes);

const PATIENCE = { timeout: 90_000, interval: 250 };
const soon = (read) => expect.poll(read, PATIENCE);
const SESSION = "agent:main:main";

const MARKING = `import { appendFileSync } from "node:fs";
export default () => appendFileSync(process.env.HOME + "/marks", "ran\\n");\n`;

/** A real gateway whose hook `mine` is off, and a console's runtime beside it. */
async function begin(release, envOfConsole = {}) {
  const home = createHome({ ...hookFiles(".openclaw/hooks/mine", {}, MARKING), marks: "" });
  const off = { enabled: false };
  const entries = { mine: off, "boot-md": off, "session-memory": off };
  const gateway = await startGateway({
    home,
    release,
    config: { hooks: { internal: { enabled: true, entries } } },
  });
  onTestFinished(() => gateway.stop());
  const runtime = await startRuntime({
    key: "openclaw",
    host: { env: { ...gateway.env, ...envOfConsole }, cwd: home },
    dataDir: `${home}/.hookscope`,
    offline: false,
    readOnly: false,
    demo: null,
  });
  onTestFinished(() => runtime.close());
  const { target, timeline } = runtime;
  return {
    gateway,
    runtime,
    target,
    marks: () => readFileSync(`${home}/marks`, "utf8"),
    verdictOf: async (name) => (await target.report()).hooks.find(({ id }) => id === name)?.verdict,
    witnesses: async (event) => (await timeline.page({ events: [event], limit: 1 })).events[0]?.sources ?? [],
    async save(asked) {
      const preview = await target.preview(intent.parse(asked));
      await target.save(intent.parse(asked), preview.id);
      return preview;
    },
  };
}

test(
  "2026.7.35: a switch waits for a restart, and the recorder sees events",
  { timeout: 400_000 },
  async () => {
    const { gateway, runtime, target, marks, verdictOf, witnesses, save } = await begin("2026.7.35");
    const reset = (reason) => gateway.call("sessions.reset", { key: SESSION, reason });
    await soon(() => verdictOf("command-logger")).toBe("loaded");
    expect(target.status().connection).toEqual({ state: "connected", version: "2026.7.35" });

    expect(await save({ kind: "switch", ids: ["mine"], on: true })).toMatchObject({ restart: "needed" });
    await soon(() => verdictOf("mine")).toBe("needs-restart");
    await soon(() => readFileSync(gateway.logFile, "utf8")).toContain("config hot reload applied");
    await reset("new");
    await soon(() => witnesses("command:new")).toContain("commands.log");
    expect([marks(), await verdictOf("mine")]).toEqual(["", "needs-restart"]);

    await runtime.openClaw.gateway.restart();
    await soon(() => verdictOf("mine")).toBe("loaded");
    await soon(() => target.changes({ limit: 1 }).changes[0].status.state).toBe("applied");
    await reset("new");
    expect(marks()).toBe("ran\n");

    // A first `plugins` section is loaded in place.
    expect(await save({ kind: "recorder", installed: true })).toMatchObject({ restart: "none" });
    await soon(() => target.status().recorder.state).toBe("events-only");
    await reset("new");
    await soon(() => witnesses("command:new")).toContain("recorder");
    expect(marks()).toBe("ran\nran\n");

    const { stdout } = await runCli(["list", "--json"], {
      env: { ...gateway.env, HOOKSCOPE_OPENCLAW: "/none" },
    });
    expect(JSON.parse(stdout).release).toEqual({
      version: "2026.7.35",
      source: "gateway",
      rules: "2026.7.35",
      tested: true,
    });

    const starts = () => readFileSync(gateway.logFile, "utf8").match(/"1":"gateway ready"/g).length;
    expect(starts()).toBe(2);
    const variable = {
      kind: "settings",
      id: "mine",
      variables: [{ name: "MINE", place: "vars", value: "1" }],
    };
    expect(await save(variable)).toMatchObject({ restart: "automatic" });
    await soon(starts).toBe(3);
  },
);

test("2026.4.2: its protocol is named, and files and logs still work", { timeout: 400_000 }, async () => {
  const { gateway, target, marks, witnesses, save } = await begin("2026.4.2");
  await soon(() => target.status().connection).toMatchObject({
    cause: "protocol",
    reason: expect.stringContaining("speaks protocol 3"),
  });

  expect(await save({ kind: "switch", ids: ["mine"], on: true })).toMatchObject({ restart: "needed" });
  await gateway.stop();
  await save({ kind: "recorder", installed: true });
  await gateway.start();
  const params = JSON.stringify({ key: SESSION, reason: "new" });
  const { home, env } = gateway;
  await runOpenClaw(["gateway", "call", "sessions.reset", "--timeout", "60000", "--params", params], {
    home,
    env,
    release: "2026.4.2",
  });
  await soon(marks).toBe("ran\n");
  await soon(() => witnesses("command:new")).toContain("commands.log");
  await soon(() => witnesses("command:new")).toContain("recorder");
});
