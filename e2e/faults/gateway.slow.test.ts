import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startGateway } from "../support/gateway";
import { chromiumPath, realOpenClaw } from "../support/programs";
import { eventually, openBrowser, range, serve, showsPeers } from "./support";

test.runIf(realOpenClaw() && chromiumPath())(
  "an open tab misses and doubles nothing while the gateway restarts with another token",
  { timeout: 600_000 },
  async () => {
    const entries = { "command-logger": { enabled: true } };
    const gateway = await startGateway({ config: { hooks: { internal: { enabled: true, entries } } } });
    onTestFinished(() => gateway.stop());
    const running = await serve(gateway.home, { args: [], env: gateway.env });
    const isIn = (state: string) =>
      eventually(async () => expect((await running.api.status.query()).connection.state).toBe(state));
    const command = (peer: number) =>
      gateway.call("sessions.reset", { key: `agent:main:telegram:direct:${peer}`, reason: "new" });
    const tab = await (await openBrowser())(running, "/timeline?event=command:new");
    await isIn("connected");
    await command(1);
    await showsPeers(tab, [1]);

    await gateway.stop();
    await isIn("down");
    writeFileSync(
      gateway.configPath,
      readFileSync(gateway.configPath, "utf8").replace(gateway.token, "the-next-token-0123456789"),
    );
    gateway.token = "the-next-token-0123456789";
    await gateway.start();
    // Perhaps before the console is back.
    await command(2);
    await isIn("connected");
    await command(3);
    await showsPeers(tab, range(1, 3));
    await eventually(async () => {
      const { events } = await running.api.timeline.page.query({ events: ["command:new"] });
      expect(events.map(({ sources }) => sources.includes("commands.log"))).toEqual([true, true, true]);
      expect(events[0].sources).toHaveLength(2);
    });
    expect(await running.stop("SIGINT")).toBe(0);
  },
);
