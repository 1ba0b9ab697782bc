import fc from "fast-check";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { redact } from "../redact";

const maskedLines = (text: string, wanted?: Set<number>) =>
  redact(text, { format: "json5", mount: [], mask: (it) => it, wanted }).split(/\r\n?|\n/);

test("a line that is not wanted gives nothing away", () => {
  const lines = maskedLines('{\n token: "zq",\n name: "shown" }', new Set([3]));
  expect(lines.map((line) => line.trim())).toEqual(["", "", 'name: "shown" }']);
});

test("a wanted line is masked as it is in the whole text", () => {
  const member = fc
    .tuple(
      fc.constantFrom<unknown>(
        { env: { A: "zq", B: "zq", C: { d: "zq", e: "zq" } }, plain: "shown" },
        { secrets: [{ a: "zq" }, { b: "zq" }, "zq"] },
        { args: ["run", "--api-key", "zq", { a: 1 }, { b: 2 }, "shown"] },
        { token: "zq", name: "shown" },
      ),
      fc.constantFrom(0, 2),
      fc.constantFrom("", " // zq\n", "\n// password: [\n// zq\n", " y: 1, /* old\n zq */"),
    )
    .map(([value, indent, remark]) => `x: ${JSON5.stringify(value, null, indent)},${remark}`);
  const texts = fc
    .tuple(fc.array(member), fc.constantFrom("", "\n"), fc.constantFrom("\n", "\r\n", "\r"))
    .map(([members, gap, end]) => `\uFEFF{${members.join(gap)}}`.replaceAll("\n", end));

  const property = fc.property(texts, fc.nat(), (text, pick) => {
    const whole = maskedLines(text);
    const index = pick % whole.length;
    const partial = maskedLines(text, new Set([index + 1]));
    expect([partial.length, partial[index]]).toEqual([whole.length, whole[index]]);
  });
  fc.assert(property, { seed: 20261226, numRuns: 300 });
});
