// The other ways to install are in package.slow.test.ts. This one takes the Node that the other tests do not.
import { afterAll, beforeAll, describe } from "vitest";
import { removeHomes } from "./support/home";
import { startGreetingGateway, testMainJob } from "./support/main-job";
import { install, pack, unlock } from "./support/package";
import { realClaudeCode, realOpenClaw } from "./support/programs";

const openClaw = realOpenClaw();

describe.skipIf(!openClaw || !realClaudeCode())("the tarball, installed globally on OpenClaw's Node", () => {
  let installed, gateway;

  beforeAll(async () => {
    const installing = pack().then((file) => install(openClaw.node, file, ["--global", "--ignore-scripts"]));
    [installed, gateway] = await Promise.all([installing, startGreetingGateway()]);
  }, 600_000);

  afterAll(async () => {
    await gateway?.stop();
    if (installed) await unlock(installed);
    removeHomes();
  });

  testMainJob({ installed: () => installed, gateway: () => gateway });
});
