import { parse } from "dotenv";
import fc from "fast-check";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { damaged, runs, unlessRefused } from "@/e2e/support/fuzz";
import { setVariable } from "./dotenv";
import { setValue } from "./json5/edit";
import { lineFinder } from "./json5/locate";
import { removeKey } from "./json5/remove";
import { valueAt } from "./json5/values";
import { redact } from "./redact";
import { revert } from "./revert";

// The editors' own tests generate sound files. These are files with slips in them.

const SAMPLES = {
  json5: [
    "// top\n{\n  a: { b: [1, 'x'], /* why */ c: 0x1f, },\n  \"token\": 'x\\\ny', // 메모\n  d: null,\n}\n",
    '\uFEFF{\r\n\t"a": {\r\n\t\t"c": -1.5e3\r\n\t},\r\n\t"env": {"K": "v"}\r\n}',
  ],
  dotenv: ["# keys\nexport A=1 # why\nB='x\ny'\n\nC: \"z\\n\"\nA=`2`", "\uFEFFB=\r\n# A=old\r\nA = v\r\n"],
  text: ['---\nname: a\npass: b\n---\nconst token = "x";\n\nfetch("https://u:p@h/?k=1");\n'],
};
const path = fc.constantFrom(["a", "c"], ["a", "b"], ["d", "e"], ["new"]);

test("a JSON5 edit is refused, or sets its value and no other", () => {
  const property = fc.property(damaged(SAMPLES.json5), path, (text, keys) => {
    lineFinder(text)(keys);
    const removed = unlessRefused(() => removeKey(text, keys));
    if (removed?.trim()) expect(valueAt(JSON5.parse(removed), keys)).toBeUndefined();
    const edited = unlessRefused(() => setValue(text, keys, "set"));
    if (edited === undefined || !text.trim()) return;
    expect(valueAt(JSON5.parse(edited), keys)).toBe("set");
    const others = (source) => ({ ...JSON5.parse(source), [keys[0]]: null });
    expect(others(edited)).toEqual(others(text));
  });
  fc.assert(property, runs(150));
});

test("a .env edit is refused, or sets its variable and no other", () => {
  const property = fc.property(damaged(SAMPLES.dotenv), fc.option(damaged(["a b"])), (text, value) => {
    const edited = unlessRefused(() => setVariable(text, "A", value));
    if (edited !== undefined) expect(parse(edited)).toEqual({ ...parse(text), A: value ?? undefined });
  });
  fc.assert(property, runs(150));
});

test.each(Object.entries(SAMPLES))(
  "masking %s keeps its lines, on which a diff relies",
  (format, samples) => {
    const lines = (text) => text.split(/\r\n?|\n/).length;
    const property = fc.property(damaged(samples), (text) => {
      expect(lines(redact(text, { format, mount: [], mask: (it) => it }))).toBe(lines(text));
    });
    fc.assert(property, runs(150));
  },
);

test.each([
  ["json5", (text) => setValue(text, ["a", "c"], "planted")],
  ["dotenv", (text) => setVariable(text, "A", "planted")],
  ["text", (text) => text.replace("name: a", "name: planted")],
])("an undo in %s that was damaged since is refused, or takes the change out", (format, change) => {
  const [before] = SAMPLES[format];
  const after = change(before);
  const read = {
    json5: (text) => valueAt(JSON5.parse(text), ["a", "c"]),
    dotenv: (text) => parse(text).A,
    text: (text) => /^name: (.*)/m.exec(text)?.[1],
  }[format];
  const property = fc.property(damaged([after]), (current) => {
    const reverted = unlessRefused(() => revert({ file: "f", format, before, after, current }));
    // A doubled stretch may hold a second copy, which is the user's own.
    if (reverted && current.split("planted").length === 2) expect(read(reverted)).not.toBe("planted");
  });
  fc.assert(property, runs(100));
});
