import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { createHome, writeFiles } from "../support/home";

export const FIXTURES = path.join(import.meta.dirname, "fixtures");

/**
 * A home as release 0.1.0 left it, with a record waiting in each recorder's spool and placeholders for its
 * secrets. Never edit it: a release that changes a format adds a folder beside it.
 */
export const RELEASED = path.join(FIXTURES, "0.1.0");

/** The made-up HOME that the fixtures name. */
export const WRITTEN_IN = "/tmp/ada";
const HISTORY = ".hookscope/history.sqlite";

const targetsIn = (home: string) => [`openclaw:${home}/.openclaw`, `claude-code:${home}/.claude`];
const folderOf = (target: string) => createHash("sha256").update(target).digest("hex").slice(0, 16);

/** A copy in a fresh HOME. Data is filed by path, so the paths are all that is changed. */
export function releasedHome() {
  const home = createHome({ "app/.keep": "" });
  const source = path.join(RELEASED, "home");
  const folders = new Map(
    targetsIn(WRITTEN_IN).map((it, at) => [folderOf(it), targetsIn(home).map(folderOf)[at]]),
  );
  for (const name of readdirSync(source, { recursive: true, encoding: "utf8" })) {
    if (!statSync(path.join(source, name)).isFile()) continue;
    const bytes = readFileSync(path.join(source, name));
    const moved = name.replace(/[0-9a-f]{16}/, (folder) => folders.get(folder) ?? folder);
    writeFiles(home, { [moved]: name === HISTORY ? bytes : bytes.toString().replaceAll(WRITTEN_IN, home) });
  }

  const historyFile = path.join(home, HISTORY);
  const history = new DatabaseSync(historyFile);
  history.exec(`
    update targets set name = replace(name, '${WRITTEN_IN}', '${home}');
    update cursors set path = replace(path, '${WRITTEN_IN}', '${home}');
  `);
  history.close();

  const env = { HOME: home, HOOKSCOPE_HOME: path.join(home, ".hookscope"), PATH: "/usr/bin:/bin" };
  return {
    home,
    historyFile,
    dataDir: env.HOOKSCOPE_HOME,
    host: { env, cwd: path.join(home, "app") },
    targets: targetsIn(home),
    read: (file: string) => readFileSync(path.join(home, file), "utf8"),
  };
}
