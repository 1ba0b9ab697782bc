import { expect, test } from "vitest";
import { folderRows, NO_EDITS, toIntent, withFolder, withNewFolder } from "./all-hooks-draft";

const stored = (extraDirs, master = null) => ({ master, extraDirs, selection: "" });
const edit = (dirs, draft, row, dir) => withFolder(draft, folderRows(dirs, draft)[row].key, dir);

test("an empty row, or a value that is stored already, asks for nothing", () => {
  expect(toIntent(stored(["/a", " "]), withNewFolder(NO_EDITS))).toBeNull();
  expect(toIntent(stored([], true), { ...NO_EDITS, master: true })).toBeNull();
});

test("a master switch that is not set is neither on nor off", () => {
  for (const master of [true, false]) {
    expect(toIntent(stored([]), { ...NO_EDITS, master })).toEqual({ kind: "all-hooks", master });
  }
});

test("edits and a change to the file both survive", () => {
  const before = ["/a", "/b", "/c"];
  let draft = edit(before, withNewFolder(NO_EDITS), 3, " /typed ");
  draft = edit(before, draft, 2, "/c2");
  draft = edit(before, draft, 0, null);
  expect(toIntent(stored(["/outside", "/a", "/b"]), draft).extraDirs).toEqual([
    "/outside",
    "/b",
    "/typed",
    "/c2",
  ]);
});

test("one of two equal folders can be removed", () => {
  const dirs = ["/a", "/a"];
  expect(toIntent(stored(dirs), edit(dirs, NO_EDITS, 1, null)).extraDirs).toEqual(["/a"]);
});
