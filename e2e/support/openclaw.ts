import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { freePort } from "./home";
import { type RealOpenClaw, realOpenClaw } from "./programs";

export type Env = Record<string, string>;

function requireOpenClaw(release?: string): RealOpenClaw {
  const real = realOpenClaw(release);
  if (!real)
    throw new Error("The real OpenClaw is not installed. Skip this test when realOpenClaw() is null.");
  return real;
}

/** The whole environment of an install in `home`, for OpenClaw and Hookscope alike. Nothing is inherited. */
export function installEnv(home: string, release?: string): Env {
  const { node, packageDir } = requireOpenClaw(release);
  return {
    HOME: home,
    PATH: [path.dirname(node), "/usr/bin", "/bin"].join(path.delimiter),
    HOOKSCOPE_OPENCLAW: packageDir,
    HOOKSCOPE_HOME: path.join(home, ".hookscope"),
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_RESPAWN: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_EXEC_SHELL_SNAPSHOT: "0",
  };
}

export function spawnOpenClaw(args: string[], home: string, env: Env, release?: string) {
  const { node, packageDir } = requireOpenClaw(release);
  return spawn(node, [path.join(packageDir, "openclaw.mjs"), ...args], {
    cwd: home,
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
}

/**
 * Runs OpenClaw's CLI in `home`. It looks for a gateway on an unused port, so that it never finds a
 * stranger's on the default one. Pass a test gateway's `env` to reach that gateway.
 */
export async function runOpenClaw(
  args: string[],
  { home, env, release }: { home: string; env?: Env; release?: string },
) {
  const unused = { OPENCLAW_GATEWAY_PORT: String(await freePort()) };
  const child = spawnOpenClaw(args, home, { ...installEnv(home, release), ...unused, ...env }, release);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: child.exitCode, stdout, stderr };
}
