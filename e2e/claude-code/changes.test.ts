import { expect, it } from "vitest";
import { runClaude } from "@/e2e/support/claude-code";
import { deskFixture } from "@/server/claude-code/fixtures/desk";
import { command, settingsWith, USER } from "@/server/claude-code/fixtures/install";

it("writes files that the real Claude Code accepts, in which off means not run", async () => {
  const mark = (name: string) => command(`echo ${name} >> "$HOME/ran"`);
  const settings = JSON.stringify(
    settingsWith("Stop", undefined, mark("kept"), mark("switched")),
    null,
    "\t",
  );
  const { home, project, save, turn, textOf, write } = deskFixture({
    [USER]: `\uFEFF${settings.replaceAll("\n", "\r\n")}`,
  });
  async function hooksThatRun() {
    write({ ran: "" });
    await runClaude({ home, cwd: project });
    return textOf("ran")?.trim().split("\n").sort();
  }

  await turn(false, "switched");
  await save({
    kind: "save-hook",
    scope: "user",
    event: "SessionStart",
    matcher: "startup",
    handler: mark("added"),
  });
  await save({ kind: "save-hook", scope: "local", event: "UserPromptSubmit", handler: mark("local") });
  expect(await hooksThatRun()).toEqual(["added", "kept", "local"]);

  await turn(true, "switched");
  await turn(false, "kept", "local");
  expect(await hooksThatRun()).toEqual(["added", "switched"]);
});
