// With package.test.ts, these cover each pair of source, place and Node.
// A git URL installs what is committed, not the working tree.
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe } from "vitest";
import { removeHomes } from "./support/home";
import { startGreetingGateway, testMainJob } from "./support/main-job";
import { install, pack, unlock } from "./support/package";
import { checkout, realClaudeCode, realOpenClaw } from "./support/programs";

const openClaw = realOpenClaw();
const url = `git+${pathToFileURL(checkout)}`.replace(/\/$/, "");

const WAYS = [
  {
    name: "the tarball, in a project, on this Node",
    make: async () => install(process.execPath, await pack(), []),
    restart: true,
  },
  { name: "a git URL, in a project, on OpenClaw's Node", make: () => install(openClaw.node, url, []) },
  {
    name: "a git URL, packed and installed globally, on this Node",
    // npm cannot do it in one step: its install in the temporary clone inherits --global.
    make: async () => install(process.execPath, await pack([url]), ["--global"]),
  },
];

describe.skipIf(!openClaw || !realClaudeCode())("the package", () => {
  let installs, gateway;

  beforeAll(async () => {
    installs = await Promise.all(WAYS.map(({ make }) => make()));
    gateway = await startGreetingGateway();
  }, 2_400_000);

  afterAll(async () => {
    await gateway?.stop();
    await Promise.all(installs?.map(unlock) ?? []);
    removeHomes();
  });

  WAYS.forEach(({ name, restart }, index) => {
    describe(name, () => testMainJob({ installed: () => installs[index], gateway: () => gateway, restart }));
  });
});
