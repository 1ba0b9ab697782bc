import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { createHome, type Files } from "./home";
import { checkout } from "./programs";

/** A small install. Paths are relative to its HOME, which is also the working folder. */
export interface Layout {
  files?: Files;
  /** Targets by the link's path. */
  symlinks?: Record<string, string>;
  /** Text, or a value to write as JSON. */
  config?: unknown;
  configPath?: string;
  env?: Record<string, string>;
  /** The hook packs that OpenClaw's database says are installed. */
  installs?: Record<string, { hooks?: string[]; [detail: string]: unknown }>;
}

export const HANDLER = "export default () => {};\n";

/** The two files of a hook that is named after its folder and listens to `command:new`. */
export function hookFiles(dir: string, openclaw: object = {}, handler = HANDLER): Files {
  const metadata = JSON.stringify({ openclaw: { events: ["command:new"], ...openclaw } });
  return {
    [`${dir}/HOOK.md`]: `---\nname: ${path.basename(dir)}\nmetadata: ${metadata}\n---\n`,
    [`${dir}/handler.js`]: handler,
  };
}

/** For the recorded cases, in which `padTo` stands for a long file. */
export function layOutCase({ padTo = {}, ...layout }: Layout & { padTo?: Record<string, number> }) {
  const padded = Object.entries(padTo).map(
    ([file, size]) => [file, String(layout.files?.[file]).padEnd(size)] as const,
  );
  return layOut({ ...layout, files: { ...layout.files, ...Object.fromEntries(padded) } });
}

/** Lays an install out in a fresh HOME. The demo's stand-ins serve as its bundled hooks. */
export function layOut({
  files,
  symlinks = {},
  config,
  configPath = ".openclaw/openclaw.json",
  env,
  installs,
}: Layout) {
  const text = typeof config === "string" ? config : JSON.stringify(config, null, 2);
  const home = createHome({ ...files, ...(config !== undefined && { [configPath]: text }) });
  for (const [link, target] of Object.entries(symlinks)) {
    mkdirSync(path.dirname(path.join(home, link)), { recursive: true });
    symlinkSync(target, path.join(home, link));
  }
  if (installs) {
    mkdirSync(path.join(home, ".openclaw/state"), { recursive: true });
    const database = new DatabaseSync(path.join(home, ".openclaw/state/openclaw.sqlite"));
    database.exec(
      "pragma journal_mode = wal; create table config_machine_state (state_key text, value_json text)",
    );
    database
      .prepare("insert into config_machine_state values (?, ?)")
      .run("hooks.internal.installs", JSON.stringify(installs));
    database.close();
  }
  const bundled = path.join(checkout, "examples/demo/bundled");
  const host = {
    cwd: home,
    env: { HOME: home, PATH: "/usr/bin:/bin", OPENCLAW_BUNDLED_HOOKS_DIR: bundled, ...env },
  };
  return { home, host, configFile: path.join(home, configPath) };
}
