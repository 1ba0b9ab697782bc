import { renameSync, rmSync } from "node:fs";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { createHome, removeHomes, writeFiles } from "@/e2e/support/home";
import { readText } from "./files";
import { Watcher } from "./watcher";

afterAll(removeHomes);

/** Keeps a copy of one file's text the way the runtime does: read, watch, and read again if a watch is new. */
function mirror(file, list) {
  const seen = { text: undefined };
  const refresh = () => {
    seen.text = readText(file);
    if (watcher.follow(list)) refresh();
  };
  const watcher = new Watcher(refresh);
  onTestFinished(() => watcher.close());
  refresh();
  return (text) => vi.waitFor(() => expect(seen.text).toBe(text), 10_000);
}

test("a file is seen when it appears below missing folders, and each time it is replaced", async () => {
  const home = createHome();
  const becomes = mirror(`${home}/a/b/c`, { dirs: [], files: [`${home}/a/b/c`] });
  writeFiles(home, { "a/b/c": "first" });
  await becomes("first");
  for (const text of ["second", "third"]) {
    writeFiles(home, { draft: text });
    renameSync(`${home}/draft`, `${home}/a/b/c`);
    await becomes(text);
  }
});

test.each([
  ["deleted", (dir) => rmSync(dir, { recursive: true })],
  ["moved away", (dir) => renameSync(dir, `${dir}-old`)],
])("a folder is still watched after it is %s and made again", async (_, remove) => {
  const home = createHome({ "hooks/a/file": "old" });
  const becomes = mirror(`${home}/hooks/a/file`, { dirs: [`${home}/hooks`, `${home}/hooks/a`], files: [] });
  remove(`${home}/hooks`);
  writeFiles(home, { "hooks/a/file": "new" });
  await becomes("new");
  writeFiles(home, { "hooks/a/file": "newer" });
  await becomes("newer");
});
