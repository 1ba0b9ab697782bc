import { describe, expect, test } from "vitest";
import { setManifestList } from "./edit";
import { misplacedEvents } from "./strays";
import { readManifest } from "./manifest";

const file = (block) => `---\nname: 메모 # kept\n${block}\n---\n\n# Body\n\nevents: [x]\n---\n`;
const SAVED = [
  (text) => text,
  (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  (text) => text.replaceAll("\n", "\r"),
];

function expectEdit(before, after, key, values) {
  for (const save of SAVED) expect(setManifestList(save(file(before)), key, values)).toBe(save(file(after)));
}

describe("a list is edited in its own style", () => {
  // prettier-ignore
  test.each([
    ['metadata: {"openclaw":{"emoji":"x","events":["a:a",«"b:x"|"b:b","c:c"»]}}'],
    ["metadata: { clawdbot: { events: ['a:a', «'b:x'|'b:b', 'c:c'»] } }"],
    ['metadata:\n  {\n    "openclaw":\n      {\n        "events": [\n          "a:a",\n          «"b:x"|"b:b",\n          "c:c"»,\n        ],\n      },\n  }\nafter: 1'],
    ['metadata: |\n  { "openclaw": { "events": ["a:a"«|, "b:b", "c:c"»] } }'],
    [`metadata: '{"openclaw": {"events": ["a:a"«|, "b:b", "c:c"»]}}'`],
    ['metadata: "{\\"openclaw\\": {\\"events\\": [\\"a:a\\"«|, \\"b:b\\", \\"c:c\\"»]}}"'],
    ['metadata: { "openclaw": { "events": "a:a«|, b:b, c:c»" } }'],
    ['metadata: { "openclaw": { "emoji": "x"«|, "events": ["a:a", "b:b", "c:c"]» } }'],
    ['metadata: {«| "openclaw": { "events": ["a:a", "b:b", "c:c"] } »}'],
    ["metadata:\n  openclaw:\n    events:\n      - a:a # one\n      # two\n      - «b:x|b:b\n      - c:c»\n    # end\n    emoji: x"],
    ["metadata:\n  openclaw:\n    events:\n«    - c:c # three\n|»    - 'a:a'\n    - b:b«|\n    - c:c # three»"],
    ["metadata:\n  openclaw:\n    events: [ a:a, «b:x|b:b, c:c» ] # why"],
    ["metadata:\n  openclaw:\n    events: [\n      a:a, # one\n      b:b«|,\n      c:c»\n    ]"],
    ["metadata:\n  openclaw:\n    events: a:a«|, b:b, c:c» # why"],
    ['metadata:\n  openclaw:\n    events:«| ["a:a", "b:b", "c:c"]» # none'],
    ['metadata:\n    openclaw:\n        requires:\n            bins: [git]«|\n        events: ["a:a", "b:b", "c:c"]»\n# end'],
    ['metadata:«|\n  openclaw:\n    events: ["a:a", "b:b", "c:c"]»\nafter: 1'],
    ['metadata:\n  { openclaw: { emoji: x«|, "events": ["a:a", "b:b", "c:c"]» } }'],
    ['description: Use when: asked«|\nmetadata: { "openclaw": { "events": ["a:a", "b:b", "c:c"] } }»'],
  ])("%j", (marked) => {
    const [before, after] = ["$1", "$2"].map((side) => marked.replace(/«([^|]*)\|([^»]*)»/g, side));
    expectEdit(before, after, "events", ["a:a", "b:b", "c:c"]);
  });

  test("an emptied list stays a list", () => {
    expectEdit(
      "metadata:\n  openclaw:\n    os:\n      - darwin\n    emoji: x",
      "metadata:\n  openclaw:\n    os: []\n    emoji: x",
      "os",
      [],
    );
  });

  test("a file with no frontmatter gets one", () => {
    expect(setManifestList("\uFEFF# Body\n", "os", ["linux"])).toBe(
      '\uFEFF---\nmetadata: { "openclaw": { "os": ["linux"] } }\n---\n# Body\n',
    );
  });
});

// prettier-ignore
test.each([
  ["events: [a:a] # mine", '# mine\nmetadata: { "openclaw": { "events": ["a:a"] } }'],
  ["events:\n- a:a\n# kept\nafter: 1", '# kept\nafter: 1\nmetadata: { "openclaw": { "events": ["a:a"] } }'],
  ['on: a:a\nmetadata: { "openclaw": { "emoji": "x" } }', 'metadata: { "openclaw": { "emoji": "x", "events": ["a:a"] } }'],
  ['metadata: { "events": ["a:a"] }', 'metadata: { "openclaw": { "events": ["a:a"] } }'],
  ["metadata:\n  events: [a:a]\n  author: me", 'metadata:\n  author: me\n  openclaw:\n    events: ["a:a"]'],
  ["metadata:\n  openclaw:\n    triggers: [a:a] # why", "metadata:\n  openclaw:\n    events: [a:a] # why"],
  ['metadata: {"openclaw":{"event":"a:a"}}', 'metadata: {"openclaw":{"events":"a:a"}}'],
  ['metadata: {"moltbot":{"events":["a:a"],"os":["linux"]}}', 'metadata: {"openclaw":{"events":["a:a"],"os":["linux"]}}'],
  ['metadata: {"clawdbot":{"events":["a:a"]},"openclaw":{"emoji":"x"}}', 'metadata: {"openclaw":{"emoji":"x","events":["a:a"]}}'],
  ["openclaw:\n  events: [a:a]\n  emoji: x", "metadata:\n  openclaw:\n    events: [a:a]\n    emoji: x"],
  ['openclaw: { events: ["a:a"] }\nmetadata:\n  author: me', 'metadata:\n  author: me\n  openclaw:\n    events: ["a:a"]'],
  ['meta: {"openclaw":{"events":["a:a"]}}', 'metadata: {"openclaw":{"events":["a:a"]}}'],
])("misplaced events are moved: %j", (before, after) => {
  expect(misplacedEvents(readManifest(file(before)).written)).toEqual(["a:a"]);
  expectEdit(before, after, "events", ["a:a"]);
});

test("prose is not taken for events", () => {
  expect(misplacedEvents(readManifest(file("trigger: when a session ends")).written)).toEqual([]);
});

test.each([
  ["\n---\nname: a\n---\n", "does not open on the first line"],
  [file("metadata: { openclaw: [ }"), "not valid JSON5"],
  [file("base: &base\n  emoji: x\nmetadata:\n  openclaw: *base"), "cannot be changed safely"],
])("refuses %j", (text, cause) => {
  expect(() => setManifestList(text, "events", ["a:a"])).toThrow(cause);
});
