import { expect, test } from "vitest";
import { contextTree, describeOmission } from "./context-tree";

const lines = ({ name, value, omission, fields }, above = "") => [
  ...(omission ? [`${above}${name}: ${describeOmission(omission, value)}`] : []),
  ...(omission || fields.length > 0 ? [] : [`${above}${name} = ${JSON.stringify(value)}`]),
  ...fields.flatMap((field) => lines(field, name && `${above}${name}.`)),
];

test("what was left out of a context is put back where it was", () => {
  const tree = contextTree({
    context: { to: null, files: [{ name: "A.md" }, null], body: "안녕…" },
    omitted: {
      "": { why: "size" },
      cfg: { why: "never" },
      files: { why: "size", length: 300 },
      "files.0.content": { why: "text", length: 1200 },
      "files.1": { why: "size" },
      body: { why: "size", length: 9000 },
    },
  });
  expect(lines(tree)).toEqual([
    ": cut short",
    "to = null",
    "files: cut from 300 items",
    'files.0.name = "A.md"',
    "files.0.content: not recorded, 1,200 characters",
    "files.1: too large to record",
    "body: cut from 9,000 characters",
    "cfg: never recorded",
  ]);
});
