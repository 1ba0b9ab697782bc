import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { realPath } from "@/server/files";
import type { Host } from "@/server/host";

/** Git's exit code for a question about one file. It is 128 outside a repository, and null with no git. */
function ask({ env }: Host, question: string[], given: string): number | null {
  const file = realPath(given) ?? given;
  let cwd = path.dirname(file);
  while (!existsSync(cwd)) cwd = path.dirname(cwd);
  // A repository can name a file monitor, which is a program that git would run.
  const args = ["-c", "core.fsmonitor=false", ...question, "--", path.relative(cwd, file)];
  return spawnSync("git", args, { cwd, env: env as NodeJS.ProcessEnv, stdio: "ignore", timeout: 2000 })
    .status;
}

export const isTracked = (host: Host, file: string) => ask(host, ["ls-files", "--error-unmatch"], file) === 0;

/** False outside a repository too. */
export const isUnignored = (host: Host, file: string) => ask(host, ["check-ignore", "--quiet"], file) === 1;
