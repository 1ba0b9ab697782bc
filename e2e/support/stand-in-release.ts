import { readFileSync } from "node:fs";
import path from "node:path";
import { rulesOf } from "@/server/openclaw/releases/rules";
import { createHome } from "./home";
import { hookFiles, type Layout } from "./layout";
import { checkout } from "./programs";

/** What an older release answered for each of `RELEASE_CASES`, by id. */
export function recordedAnswers(release: string): Record<string, "invalid" | { hooks: string[] }> {
  return JSON.parse(
    readFileSync(path.join(checkout, `server/openclaw/fixtures/answers-${release}.json`), "utf8"),
  );
}

/**
 * Variables that have Hookscope follow an older release which is not installed: a package folder with that
 * version, and stand-ins for the bundled hooks that the real one, or its nearest, listed.
 */
export function standInRelease(version: string) {
  const listed = recordedAnswers(rulesOf(version).release)["select-unconfigured"] as { hooks: string[] };
  const bundled = listed.hooks.flatMap((line) => {
    const [name, source, events = ""] = line.split("|");
    const files = hookFiles(`dist/bundled/${name}`, { events: events.split(",") });
    return source === "openclaw-bundled" ? Object.entries(files) : [];
  });
  const folder = createHome({
    "package.json": JSON.stringify({ name: "openclaw", version, type: "module" }),
    ...Object.fromEntries(bundled),
  });
  // Blank, so that it replaces the demo's stand-ins that `layOut` names.
  return { HOOKSCOPE_OPENCLAW: folder, OPENCLAW_BUNDLED_HOOKS_DIR: "" };
}

/**
 * | Hook      | 2026.9.6  | 2026.7.35   |
 * | `named`   | Will load | Will load   |
 * | `unnamed` | Off       | Will load   |
 * | `on-idle` | Will load | Never fires |
 */
export const JUDGED_OTHERWISE = {
  files: {
    ...hookFiles(".openclaw/hooks/named"),
    ...hookFiles(".openclaw/hooks/unnamed"),
    ...hookFiles(".openclaw/hooks/on-idle", { events: ["session:auto-reset"] }),
  },
  config: {
    hooks: {
      internal: { enabled: true, entries: { named: { enabled: true }, "on-idle": { enabled: true } } },
    },
  },
} satisfies Layout;
