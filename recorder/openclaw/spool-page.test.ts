import { appendFileSync, rmSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { createHome, removeHomes } from "@/e2e/support/home";
import { append } from "./spool";
import { readPage } from "./spool-page";

afterAll(removeHomes);

const LIMITS = { fileBytes: 200, copies: 3 };
const numbered = (from, count) =>
  Array.from({ length: count }, (_, index) => `줄 ${from + index} of the spool`);

function spool() {
  const file = path.join(createHome(), "spool", "runs.jsonl");
  const write = (lines) => lines.forEach((line) => append(file, [line], LIMITS));
  function drain(from) {
    const pages = [readPage(file, from, 64)];
    while (pages.at(-1).more) pages.push(readPage(file, pages.at(-1).cursor, 64));
    expect(Math.max(...pages.map(({ lines }) => Buffer.byteLength(lines.join("\n"))))).toBeLessThan(64);
    return {
      lines: pages.flatMap(({ lines }) => lines),
      cursor: pages.at(-1).cursor,
      missed: pages[0].missed,
    };
  }
  return { file, write, drain };
}

test("each line is given once and in order, however the files rotate between pages", () => {
  const { write, drain } = spool();
  let { cursor } = drain();
  for (let count = 0, from = 0; count < 25; from += count++) {
    write(numbered(from, count));
    const read = drain(cursor);
    expect(read).toMatchObject({ lines: numbered(from, count), missed: false });
    ({ cursor } = read);
  }
});

test("a reader that is too late, or whose spool was deleted, is told so and gets what is left", () => {
  const { file, write, drain } = spool();
  write(numbered(0, 2));
  const { cursor } = drain();
  write(numbered(2, 100));
  const late = drain(cursor);
  expect(late).toMatchObject({ missed: true, lines: drain().lines });
  rmSync(path.dirname(file), { recursive: true });
  write(numbered(200, 9));
  expect(drain(late.cursor)).toMatchObject({ missed: true, lines: numbered(200, 9) });
});

test("half a line waits, and one longer than a page does not hold up the rest", () => {
  const { file, write, drain } = spool();
  write(["first"]);
  appendFileSync(file, "sec");
  const { lines, cursor } = drain();
  expect(lines).toEqual(["first"]);
  appendFileSync(file, `ond\n${"x".repeat(128)}\nlast\n`);
  expect(drain(cursor).lines).toEqual(["second", "last"]);
});

test.each(["", "runs.jsonl:0", 7, {}])("the cursor %j is refused", (cursor) => {
  expect(() => readPage(spool().file, cursor)).toThrow("earlier page");
});
