import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { createHome } from "./home";
import { checkout } from "./programs";

export const run = promisify(execFile);

export interface Installed {
  /** All that npm made. */
  prefix: string;
  packageDir: string;
  /** npm's link, which takes its Node from PATH. */
  command: string[];
  PATH: string;
}

const pathWith = (node: string, rest = "/usr/bin:/bin") => path.dirname(node) + path.delimiter + rest;

/** Runs the npm that comes with `node`, with the registry settings of whoever runs the tests. */
function npm(node: string, cwd: string, ...args: string[]) {
  const quiet = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
  const env = { ...process.env, PATH: pathWith(node, process.env.PATH) };
  return run("npm", [...args, ...quiet], { cwd, env });
}

/** The tarball of a git URL, or by default of the checkout as it is built now. */
export async function pack(source = [checkout, "--ignore-scripts"]): Promise<string> {
  const folder = createHome();
  await npm(process.execPath, folder, "pack", ...source);
  return path.join(folder, readdirSync(folder)[0]);
}

/** Installs into a fresh folder, and makes that read-only. */
export async function install(node: string, spec: string, flags: string[]): Promise<Installed> {
  const prefix = createHome();
  await npm(node, prefix, "install", "--prefix", prefix, ...flags, spec);
  await run("chmod", ["-R", "a-w", prefix]);
  const isGlobal = flags.includes("--global");
  return {
    prefix,
    packageDir: path.join(prefix, isGlobal ? "lib" : "", "node_modules/hookscope"),
    command: [path.join(prefix, isGlobal ? "bin" : "node_modules/.bin", "hookscope")],
    PATH: pathWith(node),
  };
}

/** Makes an install writable again, so that it can be removed. */
export const unlock = ({ prefix }: Installed) => run("chmod", ["-R", "u+w", prefix]);
