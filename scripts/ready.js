// Runs in a fresh clone, so it may import nothing from node_modules.
import "../bin/check-node.js";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "..");

const INSTALL = { stamp: "node_modules/.hookscope-stamp", inputs: ["package-lock.json"] };
const BUILD = {
  stamp: "dist/.hookscope-stamp",
  inputs: [
    ...["app", "components", "lib", "recorder", "server", "scripts"],
    ...readdirSync(ROOT).filter((name) =>
      /^(next\.config|postcss\.config|tsconfig|package).*(js|json|ts)$/.test(name),
    ),
  ],
};

/** Runs a program in the checkout, and exits with it if it fails. */
function run(command, args, options = {}) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit", env, ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export function runNode(...args) {
  run(process.execPath, args);
}

function filesOf(input) {
  const full = path.join(ROOT, input);
  if (!existsSync(full) || /\.test\.ts$/.test(input)) return [];
  if (!statSync(full).isDirectory()) return [input];
  return readdirSync(full).flatMap((name) => filesOf(`${input}/${name}`));
}

function hashOf({ inputs }) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesOf)) hash.update(file).update(readFileSync(path.join(ROOT, file)));
  return hash.digest("hex");
}

function isCurrent(step) {
  const stamp = path.join(ROOT, step.stamp);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === hashOf(step);
}

export function ensureInstalled() {
  if (isCurrent(INSTALL)) return;
  console.log("Installing dependencies…");
  // No dependency needs its install script, and the build tools are wanted whatever NODE_ENV says.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  // Under `npm pack --dry-run` or `npm install -g`, this npm would inherit those flags.
  const here = ["--no-dry-run", "--no-global", "--no-save"];
  run("npm", ["install", ...here, ...flags], { shell: process.platform === "win32" });
  writeFileSync(path.join(ROOT, INSTALL.stamp), hashOf(INSTALL));
}

export function build() {
  ensureInstalled();
  console.log("Building…");
  const hash = hashOf(BUILD);
  runNode("scripts/bundle.js");
  runNode("scripts/bundle-notices.js");
  runNode("node_modules/next/dist/bin/next", "build");
  writeFileSync(path.join(ROOT, BUILD.stamp), hash);
}

/** Installs and builds, each only if its inputs have changed since it last succeeded. */
export function ensureReady() {
  ensureInstalled();
  if (!isCurrent(BUILD) || !existsSync(path.join(ROOT, ".next/BUILD_ID"))) build();
}
