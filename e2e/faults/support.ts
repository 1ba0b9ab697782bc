import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { chromium, expect as expectOnPage, type Page } from "@playwright/test";
import { createTRPCClient, httpLink } from "@trpc/client";
import { afterAll, onTestFinished, vi } from "vitest";
import type { AppRouter } from "@/server/api/router";
import { startConsole } from "../support/console";
import { removeHomes } from "../support/home";
import { hookFiles } from "../support/layout";
import { chromiumPath } from "../support/programs";

afterAll(removeHomes);

const PATIENCE_MS = 60_000;

export const COMMANDS_LOG = ".openclaw/logs/commands.log";
export const CONFIG = ".openclaw/openclaw.json";
export const SETTINGS = ".claude/settings.json";

/** Both programs, with a hook each. */
export const INSTALL = {
  [CONFIG]: "{ hooks: { internal: { enabled: true, entries: { greet: { enabled: true } } } } }\n",
  ...hookFiles(".openclaw/hooks/greet"),
  [SETTINGS]: JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: "echo bell" }] }] } }),
};

export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: PATIENCE_MS, interval: 100 });

export const onPage = expectOnPage.configure({ timeout: PATIENCE_MS });

export const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, at) => from + at);

/** Lines of commands.log, each a command of the peer with that number. */
function commandLines(peers: number[]): string {
  const line = (peer: number) => ({
    timestamp: new Date().toISOString(),
    action: "new",
    sessionKey: `agent:main:telegram:direct:${peer}`,
  });
  return peers.map((peer) => `${JSON.stringify(line(peer))}\n`).join("");
}

export function logCommands(home: string, peers: number[]): void {
  mkdirSync(path.dirname(path.join(home, COMMANDS_LOG)), { recursive: true });
  appendFileSync(path.join(home, COMMANDS_LOG), commandLines(peers));
}

/** The built console on a home, until the test ends, with a signed-in client of its API. */
export async function serve(home: string, options: Parameters<typeof startConsole>[0] = {}) {
  const env = { HOME: home, HOOKSCOPE_HOME: path.join(home, ".hookscope"), ...options.env };
  const running = await startConsole({ args: ["--offline"], ...options, env });
  onTestFinished(() => running.stop("SIGKILL").then(() => undefined));
  const signIn = await fetch(running.signInUrl, { redirect: "manual" });
  const headers = { cookie: signIn.headers.get("set-cookie")?.split(";")[0] ?? "", origin: running.url };
  const apiOf = (target: string) =>
    createTRPCClient<AppRouter>({
      links: [httpLink({ url: `${running.url}/api/trpc?target=${target}`, headers })],
    });
  const api = apiOf("openclaw");
  return {
    ...running,
    port: Number(new URL(running.url).port),
    api,
    claudeCode: apiOf("claude-code"),
    get: (address: string) => fetch(running.url + address, { headers }),
    troubles: async () => (await api.status.query()).troubles.map(({ message }) => message).join("\n"),
    /** Of every stored command, in rising order. */
    async peers() {
      const { events } = await api.timeline.page.query({ kinds: ["event"], limit: 500 });
      return events.map(({ session }) => Number(session?.peer)).sort((a, b) => a - b);
    },
  };
}

/** A browser until the test ends. Its tabs are all visible, as if each had a window. */
export async function openBrowser() {
  const browser = await chromium.launch({ executablePath: chromiumPath() ?? undefined });
  onTestFinished(() => browser.close());
  const context = await browser.newContext();
  context.setDefaultTimeout(PATIENCE_MS);
  return async function openTab(
    { url, signInUrl }: { url: string; signInUrl: string },
    address = "/timeline",
  ) {
    await context.request.get(signInUrl, { maxRedirects: 0 });
    const page = await context.newPage();
    await page.goto(url + address);
    await onPage(page.locator("nav", { hasText: "Timeline live" })).toBeVisible();
    return page;
  };
}

/** Waits until the tab lists these peers' commands, each once, and no others. */
export function showsPeers(page: Page, peers: number[]) {
  const shown = async () =>
    (
      await page
        .getByRole("row")
        .getByText(/DM \d+/)
        .allTextContents()
    )
      .map((text) => Number(/DM (\d+)/.exec(text)?.[1]))
      .sort((a, b) => a - b);
  return onPage.poll(shown).toEqual(peers);
}
