import { readFileSync, renameSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ChangeHistory } from "@/server/changes/history";
import { openDesk } from "../changes";
import { fullReport } from "../findings";
import { deskFixture } from "../fixtures/desk";
import { command, PROJECT, settingsWith, USER } from "../fixtures/install";
import { readHookFiles } from "../hook-files";
import { readInstall } from "../install";
import { buildReport } from "../report";
import { survey } from "../survey";

const onStop = (text: string) => settingsWith("Stop", undefined, command(text));
const AGENT = `---\nname: a\ndescription: b\nhooks: ${JSON.stringify(onStop("echo a").hooks)}\n---\n`;

describe("one command under several matchers", () => {
  const groups = ["Bash", "Edit", "Read"].map((matcher) => ({ matcher, hooks: [command("echo a")] }));

  it("never hands an id to a neighbour, and the review names only the hook that goes", async () => {
    const { read, save, write } = deskFixture({ [USER]: { hooks: { PreToolUse: groups } } });
    const ids = () => read().hooks.map(({ id }) => id);
    const [bash = "", edit = "", third] = ids();
    write({ [USER]: { hooks: { PreToolUse: groups.toReversed() } } });
    expect(ids()).toEqual([third, edit, bash]);

    expect(await save({ kind: "delete-hook", id: bash })).toMatchObject({ stops: [bash], others: [] });
    await expect(save({ kind: "delete-hook", id: bash })).rejects.toThrow("no hook named");
    for (const on of [false, true]) {
      await save({ kind: "switch", ids: [edit], on });
      expect(ids()).toEqual([third, edit]);
    }
    expect(await save({ kind: "delete-hook", id: edit })).toMatchObject({ starts: [], stops: [edit] });
  });
});

describe("a file that cannot be edited safely", () => {
  const text = JSON.stringify({ note: "café", ...onStop("echo a") });
  const list = (it: string) => JSON.stringify(onStop(it).hooks.Stop);

  it.each([
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le"), /Save it as UTF-8/],
    ["Latin-1", Buffer.from(text, "latin1"), /Save it as UTF-8/],
    [
      "an event written twice",
      Buffer.from(`{"hooks":{"Stop":${list("old")},"Stop":${list("echo a")}}}`),
      /delete both/,
    ],
  ])("is kept whole: %s", async (_, bytes, reason) => {
    const { turn, save, idOf, pathOf, listed } = deskFixture({ [USER]: bytes });
    await expect(turn(false, "echo a")).rejects.toThrow(reason);
    await expect(save({ kind: "delete-hook", id: idOf("echo a") })).rejects.toThrow(reason);
    expect(readFileSync(pathOf(USER))).toEqual(bytes);
    expect(listed()).toEqual(["echo a"]);
  });

  it("stops no change to another file once it is nested past the limit", async () => {
    const { turn, save, write, read, listed } = deskFixture({ [USER]: onStop("echo a"), [PROJECT]: {} });
    await turn(false, "echo a");
    write({ [PROJECT]: `{"hooks":{"Stop":${"[".repeat(20_000)}${"]".repeat(20_000)}}}` });
    expect(survey(read()).problems).toMatchObject([{ code: "file-not-read" }]);
    await turn(true, "echo a");
    expect(listed()).toEqual(["echo a"]);
    await expect(
      save({ kind: "save-hook", scope: "project", event: "Stop", handler: command("b") }),
    ).rejects.toThrow("100 levels");
  });

  it("names a key that is written twice, and lines that end in CR", () => {
    const { hooks, problems } = survey(
      deskFixture({
        [USER]: '{"hooks":{\n"Stop":[],\n"Stop":[]}}',
        ".claude/agents/a.md": AGENT.replaceAll("\n", "\r"),
      }).read(),
    );
    expect(problems[1]).toMatchObject({ code: "duplicate-key", place: { line: 2 } });
    expect(hooks).toMatchObject([{ willLoad: false }]);
    expect(hooks[0]?.problems[0]?.message).toContain("CR alone");
  });

  it("names big-endian UTF-16, which hides a frontmatter", () => {
    const bytes = Buffer.from(`\uFEFF${AGENT}`, "utf16le").swap16();
    const { hooks } = survey(deskFixture({ ".claude/agents/a.md": bytes }).read());
    expect(hooks).toMatchObject([{ willLoad: false }]);
    expect(hooks[0]?.problems[0]?.message).toContain("Save it as UTF-8");
  });
});

describe("secrets", () => {
  const SECRET = "correcthorsebatterystaplesauerkraut";

  it.each([
    [USER, onStop(`curl -d '{"api_key": "${SECRET}"}' localhost`)],
    [USER, onStop(String.raw`curl -d "{\"token\":\"${SECRET}\"}" localhost`)],
    [USER, onStop(`curl https://bots.example/bot123456:${SECRET}/sendMessage`)],
    [
      ".claude/agents/a.md",
      AGENT.replace("hooks:", `mcpServers:\n  db:\n    env:\n      DB: ${SECRET}\nhooks:`),
    ],
  ])("stay out of the card and the page: %s %#", async (file, content) => {
    const found = survey(deskFixture({ [file]: content }).read());
    const files = await Promise.all(found.hooks.map((hook) => readHookFiles(hook, found.install)));
    expect(files).toHaveLength(1);
    expect(JSON.stringify([buildReport(found), files])).not.toContain(SECRET);
  });

  it("stay out of a review that edits another project", async () => {
    const { turn, host, home, dataDir } = deskFixture({
      [PROJECT]: onStop(`curl -H "X-Api-Key: ${SECRET}" localhost`),
    });
    await turn(false, "curl");
    const { preview } = await openDesk({ ...host, project: home }, dataDir).save(
      { kind: "unpark-all" },
      { source: "cli", accept: () => true },
    );
    expect(JSON.stringify(preview)).toContain("X-Api-Key");
    expect(JSON.stringify(preview)).not.toContain(SECRET);
  });
});

it("points to the parked hooks of a project that has moved", async () => {
  const { turn, host, project, pathOf, dataDir } = deskFixture({ [PROJECT]: onStop("echo a") });
  await turn(false, "echo a");
  renameSync(project, pathOf("moved"));
  const moved = survey(readInstall({ ...host, project: pathOf("moved") }, dataDir));
  const { problems } = fullReport(moved, new ChangeHistory(dataDir, "moved"));
  expect(problems.find(({ code }) => code === "parked-stranded")?.message).toContain(
    `1 hook from \`~/${PROJECT}\``,
  );
});
