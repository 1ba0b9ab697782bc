// The real gateway with a mock model in a throwaway home, and the console pointed at it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { startGateway } from "../e2e/support/gateway";
import { installOpenClaw } from "../e2e/support/install";
import { checkout, OPENCLAW_VERSION, realOpenClaw } from "../e2e/support/programs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const SESSION_KEY = "agent:main:main";

installOpenClaw();
if (!realOpenClaw()) process.exit(1);

// The harness ends the gateway and removes its home at exit, which a signal's default action would skip.
let interrupt: () => void = () => process.exit(130);
for (const signal of SIGNALS) process.on(signal, () => interrupt());

console.log(`Starting OpenClaw ${OPENCLAW_VERSION} with a mock model. This can take a minute…`);
const gateway = await startGateway();
console.log(`
  Gateway  ${gateway.url}
  Config   ${gateway.configPath}
  Log      ${gateway.logFile}

Press Enter to cause a /new. Ctrl-C stops everything and removes that home.
`);

createInterface({ input: process.stdin }).on("line", () => {
  gateway.call("sessions.reset", { key: SESSION_KEY, reason: "new" }).then(
    () => console.log(`Caused a /new in ${SESSION_KEY}.`),
    (error: Error) => console.error(`Could not cause a /new: ${error.message}`),
  );
});

// OpenClaw's own variables would point the console at the developer's real install.
const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENCLAW|CLAWDBOT)_/.test(name));
const hookscope = spawn(
  process.execPath,
  [path.join(checkout, "bin/hookscope.js"), ...process.argv.slice(2)],
  {
    env: { ...Object.fromEntries(inherited), ...gateway.env },
    stdio: ["ignore", "inherit", "inherit"],
  },
);
interrupt = () => hookscope.kill();

await once(hookscope, "exit");
await gateway.stop();
process.exit(hookscope.exitCode ?? 0);
