import fs from "node:fs";
import path from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { createHome, removeHomes } from "@/e2e/support/home";
import { append } from "./spool";

afterAll(removeHomes);
afterEach(() => vi.restoreAllMocks());

const newSpool = () => path.join(createHome(), "spool", "runs.jsonl");

test("it rotates through owner-only files, and lets the oldest go", () => {
  const file = newSpool();
  for (let line = 1; line <= 9; line++) append(file, [`${line}`], { fileBytes: 4, copies: 2 });
  const folder = path.dirname(file);
  const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
  expect(files.map((it) => fs.readFileSync(it, "utf8"))).toEqual(["9\n", "7\n8\n", "5\n6\n"]);
  expect([folder, ...files].map((it) => fs.statSync(it).mode & 0o777)).toEqual([0o700, 0o600, 0o600, 0o600]);
});

test("a disk that fills in the middle of a line costs that line and no later one", () => {
  const file = newSpool();
  const { writeSync } = fs;
  const full = new Error("ENOSPC");
  vi.spyOn(fs, "writeSync")
    .mockImplementationOnce((descriptor, bytes) => writeSync(descriptor, bytes, 0, 6))
    .mockImplementationOnce(() => {
      throw full;
    });
  expect(append(file, ["one", "two"])).toEqual({ written: 1, error: full });
  expect(append(file, ["three"])).toEqual({ written: 1 });
  expect(fs.readFileSync(file, "utf8")).toBe("one\ntw\nthree\n");
});
