import fc from "fast-check";
import { expect, test } from "vitest";
import { MASK } from "@/lib/settings";
import { realDraftText, shownText } from "./draft-text";

const secrets = ["-----KEY-----\nline-of-a-key", "second-secret", "first-secret"];
const edited = (stored: string, edit: (shown: string) => string) =>
  realDraftText(edit(shownText(stored, secrets)), { stored, secrets, name: "handler.ts" });

test("any file is shown without its secrets, and comes back byte for byte", () => {
  const piece = fc.constantFrom("\n", "\r\n", "\r", "a", " ", "알림", "0f", MASK, ...secrets);
  fc.assert(
    fc.property(fc.constantFrom("", "\uFEFF"), fc.array(piece, { maxLength: 20 }), (bom, pieces) => {
      const stored = bom + pieces.join("");
      const shown = shownText(stored, secrets);
      expect(shown).not.toMatch(/secret|KEY|line-of|\r|\uFEFF/);
      expect(shown.split("\n")).toHaveLength(stored.split(/\r\n?|\n/).length);
      expect(edited(stored, (it) => it)).toBe(stored);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a mask keeps its own secret when lines that look alike are edited, swapped or copied", () => {
  const swapped = edited('"first-secret",\n"second-secret",', (shown) => {
    const [first, second] = shown.split("\n");
    return `  ${second} // moved\n${first}\n${first}`;
  });
  expect(swapped).toBe('  "second-secret", // moved\n"first-secret",\n"first-secret",');
});

test.each([
  ["typed", (shown: string) => `${shown}\n"${MASK}"`, 2],
  ["damaged", (shown: string) => shown.replace(/."$/, '"'), 1],
  ["taken from another file", (shown: string) => `${shown}\n${shownText("second-secret", secrets)}`, 2],
])("a mask that was %s is refused, with its line", (_, edit, line) => {
  expect(() => edited('"first-secret"', edit)).toThrow(`Line ${line} of \`handler.ts\` holds a mask`);
});

test("untouched lines keep their own line ends, and new ones get the file's first", () => {
  expect(edited("\uFEFFa\r\nb\nc\r\nd\n", (shown) => shown.replace("c\n", "new\nc\n"))).toBe(
    "\uFEFFa\r\nb\nnew\r\nc\r\nd\n",
  );
});
