import { spawnSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import {
  checkout,
  CLAUDE_CODE_VERSION,
  claudeCodePrefix,
  findChromium,
  findClaudeCode,
  findNode,
  hasOpenClaw,
  NODE_VERSION,
  nodePrefix,
  onPath,
  OPENCLAW_VERSION,
  openClawPrefix,
} from "./programs";

/** Installs OpenClaw and a Node for it, where missing. `realOpenClaw()` reports what could not be had. */
export function installOpenClaw(release = OPENCLAW_VERSION): void {
  if (!hasOpenClaw(release)) {
    console.log(`Installing OpenClaw ${release} (about 650 MB, once)…`);
    installPackage(openClawPrefix(release), `openclaw@${release}`);
  }
  if (hasOpenClaw(release) && !findNode(release) && onPath("micromamba")) {
    console.log(`Installing Node ${NODE_VERSION} from conda-forge, for OpenClaw…`);
    const flags = ["--yes", "--quiet", "--override-channels", "-c", "conda-forge"];
    installInto(nodePrefix, (prefix) =>
      run("micromamba", "create", "-p", prefix, ...flags, `nodejs=${NODE_VERSION}`),
    );
  }
}

/** Installs Claude Code, if missing. `realClaudeCode()` reports when it could not be had. */
export function installClaudeCode(): void {
  if (findClaudeCode()) return;
  console.log(`Installing Claude Code ${CLAUDE_CODE_VERSION} (330 MB, once)…`);
  installPackage(claudeCodePrefix, `@anthropic-ai/claude-code@${CLAUDE_CODE_VERSION}`);
}

/** Installs Chromium, if missing. `chromiumPath()` reports when it could not be had. */
export function installChromium(): void {
  if (findChromium()) return;
  console.log("Installing Chromium…");
  if (process.getuid?.() === 0 && onPath("apt-get") && run("apt-get", "update", "-qq")) {
    run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium-headless-shell");
  }
  if (!findChromium()) run("npx", "playwright", "install", "--no-shell", "chromium");
}

function installPackage(folder: string, spec: string): void {
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--save-exact", "--loglevel=error"];
  installInto(folder, (prefix) => run("npm", "install", "--prefix", prefix, ...flags, spec));
}

/** The folder gets its name only once it is complete, so an interrupted install never counts as done. */
function installInto(folder: string, install: (prefix: string) => boolean): void {
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(path.dirname(folder), { recursive: true });
  if (!install(partial)) return;
  rmSync(folder, { recursive: true, force: true });
  renameSync(partial, folder);
}

function run(program: string, ...args: string[]): boolean {
  return spawnSync(program, args, { cwd: checkout, stdio: ["ignore", "inherit", "inherit"] }).status === 0;
}
