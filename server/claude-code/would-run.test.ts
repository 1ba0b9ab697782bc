import { expect, test } from "vitest";
import { explainEvent, mapEvents } from "./event-map";
import { claudeFixture, command, LOCAL, PROJECT, settingsWith, USER } from "./fixtures/install";
import { survey } from "./survey";
import { testCall } from "./tester";

const fixture = claudeFixture({
  [USER]: settingsWith("PreToolUse", "Bash", command("echo twin")),
  [PROJECT]: {
    hooks: {
      PreToolUse: [
        { matcher: "Bash", hooks: [command("echo twin"), command("echo push", { if: "Bash(git push *)" })] },
        { matcher: "Edit", hooks: [command("echo env", { if: "Edit(.env)" })] },
      ],
    },
  },
  [LOCAL]: `// skipped\n${JSON.stringify(settingsWith("PreToolUse", "*", command("echo never")))}`,
});
const surveyed = survey(fixture.read());

function answers(tool, input) {
  const { hooks } = testCall(surveyed, { tool, input }).events[0];
  return surveyed.hooks.map(({ entry }) => hooks.find(({ id }) => id === entry.id));
}

test("each hook that would not run says why", () => {
  expect(answers("Bash", "ls").map(({ runs, reason }) => `${runs}: ${reason}`)).toEqual([
    expect.stringContaining("no: Equal handlers run once"),
    "yes: Its matcher `Bash` matches `Bash`.",
    "no: The command does not fit its `if: Bash(git push *)`.",
    "no: Its matcher `Edit` does not match `Bash`.",
    expect.stringMatching(/^no: .*skips/),
  ]);
});

test.each([
  ["Bash", "cd 문서 && A=1 git push", 2, "yes"],
  ["Bash", "{ ls; }", 2, "maybe"],
  ["Bash", '{ command: "git push" }', 2, "yes"],
  ["Bash", "echo $(date)", 2, "maybe"],
  ["Bash", "sudo -u me git push", 2, "maybe"],
  ["Bash", "(".repeat(9000), 2, "maybe"],
  ["Bash", "", 2, "maybe"],
  ["Edit", "api/.env", 3, "yes"],
  ["Edit", ".env.local", 3, "no"],
  ["Edit", "~/.env", 3, "maybe"],
])("%s with input %#", (tool, input, hook, runs) => {
  expect(answers(tool, input)[hook].runs).toBe(runs);
});

test("a misspelt tool and broken JSON are named", () => {
  expect(testCall(surveyed, { tool: "bash", input: "" }).warning).toContain("Did you mean `Bash`?");
  expect(() => testCall(surveyed, { tool: "Bash", input: '{"command":' })).toThrow("not JSON");
});

test("the map has the five common events first, with their listeners and counts", () => {
  const { events } = mapEvents(
    surveyed,
    [],
    [{ event: "PreToolUse", channel: "Bash", count: 3, lastTime: 1 }],
  );
  expect(events).toHaveLength(35);
  expect(events.slice(0, 5).map(({ name }) => name)).toEqual([
    "SessionStart",
    "PreToolUse",
    "PostToolUse",
    "Notification",
    "Stop",
  ]);
  expect(events[1]).toMatchObject({ traits: ["matches tool name", "can block"], seen: [{ count: 3 }] });
  expect(events[1].listeners.map(({ idle }) => idle === null)).toEqual([true, true, true, true, false]);
});

test("a row is explained only by hooks of its own project", () => {
  const idleIn = (agent) =>
    explainEvent(surveyed, {
      kind: "event",
      event: "PreToolUse",
      runs: [],
      session: { agent },
      context: { tool_name: "Read" },
    }).idle;
  expect(idleIn(fixture.project)).toHaveLength(5);
  expect(idleIn("/elsewhere")).toMatchObject([
    { reason: "As of now: Its matcher `Bash` does not match `Read`." },
  ]);
});
