import { existsSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { claudeFixture } from "@/server/claude-code/fixtures/install";
import { addRecipe } from "@/server/claude-code/fixtures/recipe";
import { runClaude } from "../support/claude-code";
import { realClaudeCode } from "../support/programs";

const PROJECT = "내 앱";
const TEXT = `It's "$(touch ran)" 한글`;
const asSent = JSON.stringify(TEXT).slice(1, -1);

describe.skipIf(!realClaudeCode())("recipes in the real Claude Code, with Hookscope's data removed", () => {
  test("protected files stay as they are, and others are written", async () => {
    const fixture = claudeFixture({}, { project: PROJECT });
    const { home, project, dataDir } = fixture;
    await addRecipe(fixture, "project", { id: "protect-files", reason: TEXT });
    rmSync(dataDir, { recursive: true });
    symlinkSync(".env.local", path.join(project, "link"));

    const names = [".env", "a/../.ENV", "link", ".env.example"];
    const calls = names.map((name) => ({
      name: "Write",
      input: { file_path: `${project}/${name}`, content: "A=1" },
    }));
    const { requests } = await runClaude({ home, cwd: project, calls });
    expect(requests.at(-1)?.split(`is protected. ${asSent}`)).toHaveLength(4);
    expect(names.filter((name) => existsSync(path.join(project, name)))).toEqual([".env.example"]);
  });

  test("a long handover reaches the model, up to where it says that it is cut", async () => {
    const handover = `{${TEXT}\n${`${"한".repeat(99)}\n`.repeat(200)}`;
    const fixture = claudeFixture({ [`${PROJECT}/HANDOVER.md`]: handover }, { project: PROJECT });
    await addRecipe(fixture, "user", { id: "handover" });
    rmSync(fixture.dataDir, { recursive: true });

    const { requests } = await runClaude({ home: fixture.home, cwd: fixture.project });
    expect(requests.at(-1)).toContain(asSent);
    expect(requests.at(-1)).toContain("Cut here");
  });
});
