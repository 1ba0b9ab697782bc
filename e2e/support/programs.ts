import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import satisfies from "semver/functions/satisfies.js";

export const OPENCLAW_VERSION = "2026.9.6";
/** Installed only by `npm run test:releases`. */
export const OLDER_RELEASES = ["2026.7.35", "2026.4.2"];
export const CLAUDE_CODE_VERSION = "2.1.358";
export const NODE_VERSION = "24.16";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
const cache = process.env.HOOKSCOPE_TEST_CACHE ?? path.join(checkout, ".cache");
export const openClawPrefix = (release: string) => path.join(cache, `openclaw-${release}`);
export const claudeCodePrefix = path.join(cache, `claude-code-${CLAUDE_CODE_VERSION}`);
export const nodePrefix = path.join(cache, "node");
const packageDirOf = (release: string) => path.join(openClawPrefix(release), "node_modules", "openclaw");

export interface RealOpenClaw {
  node: string;
  packageDir: string;
}

export const remedies = {
  openClaw: `OpenClaw ${OPENCLAW_VERSION} is not installed. Run \`npm test\` with the npm registry in reach.`,
  older: "An older OpenClaw is not installed. Run `npm run test:releases` with the npm registry in reach.",
  claudeCode: `Claude Code ${CLAUDE_CODE_VERSION} is not installed. Run \`npm test\` with the npm registry in reach.`,
  node: `OpenClaw needs Node ${NODE_VERSION}. Set HOOKSCOPE_TEST_NODE to such a \`node\`, or install micromamba and run \`npm test\`.`,
  chromium:
    "Chromium was not found. Put it on PATH, set HOOKSCOPE_TEST_CHROMIUM, or run `npx playwright install --with-deps chromium`.",
};

/** The pinned OpenClaw and a Node that runs it. Null means skip; under CI it throws instead. */
export function realOpenClaw(release = OPENCLAW_VERSION): RealOpenClaw | null {
  if (!hasOpenClaw(release))
    return unavailable(release === OPENCLAW_VERSION ? remedies.openClaw : remedies.older);
  const node = findNode(release);
  return node ? { node, packageDir: packageDirOf(release) } : unavailable(remedies.node);
}

/** The pinned Claude Code's program. Null means skip; under CI it throws instead. */
export function realClaudeCode(): string | null {
  return findClaudeCode() ?? unavailable(remedies.claudeCode);
}

/** It comes as a package for each platform, so that no install script has to run. */
export function findClaudeCode(): string | undefined {
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  return [path.join(claudeCodePrefix, "node_modules", name, "claude")].find(existsSync);
}

/** Null means skip; under CI it throws instead. */
export function chromiumPath(): string | null {
  return findChromium() ?? unavailable(remedies.chromium);
}

export function hasOpenClaw(release = OPENCLAW_VERSION): boolean {
  return existsSync(packageDirOf(release));
}

export function findNode(release = OPENCLAW_VERSION): string | undefined {
  const { engines } = JSON.parse(readFileSync(path.join(packageDirOf(release), "package.json"), "utf8"));
  if (satisfies(process.version, engines.node)) return process.execPath;

  const named = process.env.HOOKSCOPE_TEST_NODE;
  if (!named) return [path.join(nodePrefix, "bin", "node")].find(existsSync);
  const version = spawnSync(named, ["--version"], { encoding: "utf8" }).stdout?.trim() ?? "";
  if (satisfies(version, engines.node)) return path.resolve(onPath(named) ?? named);
  throw new Error(
    `HOOKSCOPE_TEST_NODE is ${named}, which is not a Node in OpenClaw's range, ${engines.node}.`,
  );
}

export function findChromium(): string | undefined {
  const named = process.env.HOOKSCOPE_TEST_CHROMIUM;
  if (named && !existsSync(named))
    throw new Error(`HOOKSCOPE_TEST_CHROMIUM is ${named}, which does not exist.`);
  // The headless shell draws no browser around the page, and takes a third less time.
  const installed = ["chromium-headless-shell", "chromium", "chromium-browser"].map(onPath).find(Boolean);
  return named || installed || playwrightChromium();
}

export function onPath(program: string): string | undefined {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  return folders.map((folder) => path.join(folder, program)).find(existsSync);
}

/** Playwright is slow to load, so it is asked last. */
function playwrightChromium(): string | undefined {
  const { chromium } = createRequire(import.meta.url)("@playwright/test");
  return [chromium.executablePath()].find(existsSync);
}

const reported = new Set<string>();

function unavailable(remedy: string): null {
  if (process.env.CI === "true") throw new Error(remedy);
  // Straight to stderr, since test runners hide the console of a file whose tests are all skipped.
  if (!reported.has(remedy)) process.stderr.write(`\nSKIPPING TESTS: ${remedy}\n\n`);
  reported.add(remedy);
  return null;
}
