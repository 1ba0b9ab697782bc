import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { claudeFixture } from "@/server/claude-code/fixtures/install";
import { addRecipe } from "@/server/claude-code/fixtures/recipe";
import { bareEnv, runClaude } from "../support/claude-code";
import { startMockAnthropic } from "../support/mock-anthropic";
import { realClaudeCode } from "../support/programs";

const PROJECT = "내 앱";

describe.skipIf(!realClaudeCode())("recipes in the real Claude Code", () => {
  test("rules reach the model after compaction, and not before", async () => {
    const fixture = claudeFixture({ [`${PROJECT}/규칙.md`]: "Rule from the file" }, { project: PROJECT });
    await addRecipe(fixture, "local", {
      id: "restore-rules",
      rules: "Don't push.\n$(Ever)",
      file: "규칙.md",
    });
    const session = { home: fixture.home, cwd: fixture.project };

    expect((await runClaude(session)).requests.join()).not.toContain("Don't push");
    await runClaude({ ...session, prompt: "/compact", args: ["--continue"] });
    const { requests } = await runClaude({ ...session, args: ["--continue"] });
    expect(requests.at(-1)).toContain(String.raw`Don't push.\n$(Ever)\n\nRule from the file`);
  });

  test("the guard stops Edit and NotebookEdit, and lets Bash through as it says", async () => {
    const notebook = {
      cells: [{ id: "a", cell_type: "code", source: "1" }],
      metadata: {},
      nbformat: 4,
      nbformat_minor: 5,
    };
    const fixture = claudeFixture({ "app/.env": "A=1", "app/keys.ipynb": notebook });
    await addRecipe(fixture, "user", { id: "protect-files", patterns: [".env", "*.ipynb"] });
    const [file_path, notebook_path] = [`${fixture.project}/.env`, `${fixture.project}/keys.ipynb`];

    const { requests } = await runClaude({
      home: fixture.home,
      cwd: fixture.project,
      args: ["--allowedTools", "Bash,Read,Edit,NotebookEdit"],
      calls: [
        { name: "Read", input: { file_path } },
        { name: "Edit", input: { file_path, old_string: "1", new_string: "2" } },
        { name: "Read", input: { file_path: notebook_path } },
        { name: "NotebookEdit", input: { notebook_path, cell_id: "a", new_source: "2" } },
        { name: "Bash", input: { command: "printf B >> .env" } },
      ],
    });
    expect(requests.at(-1)).toContain(".env is protected");
    expect(requests.at(-1)).toContain("keys.ipynb is protected");
    expect(readFileSync(file_path, "utf8")).toBe("A=1B");
  });

  // Only an interactive session waits, and util-linux's `script` gives it a terminal.
  test.runIf(process.platform === "linux")(
    "a wait for permission reaches the desktop and the terminal",
    async () => {
      const fixture = claudeFixture(
        { "bin/notify-send": '#!/bin/sh\necho "$4|$5" > "$HOME/shown"', shown: "" },
        { project: PROJECT },
      );
      const { home, project } = fixture;
      chmodSync(`${home}/bin/notify-send`, 0o755);
      fixture.write({
        ".claude.json": {
          hasCompletedOnboarding: true,
          customApiKeyResponses: { approved: ["dummy"] },
          projects: { [project]: { hasTrustDialogAccepted: true } },
        },
      });
      await addRecipe(fixture, "user", { id: "notify", title: "On the desktop" });
      await addRecipe(fixture, "project", { id: "notify", title: 'In "the" terminal', via: "terminal" });

      const model = await startMockAnthropic([{ name: "Bash", input: { command: "touch a" } }]);
      const env = {
        ...bareEnv(home, model.baseUrl),
        PATH: `${home}/bin:/usr/bin:/bin`,
        TERM: "xterm-256color",
      };
      const terminal = spawn("script", ["-qfc", 'exec "$CLAUDE" --permission-mode default go', "/dev/null"], {
        cwd: project,
        env: { ...env, NODE_ENV: "test", CLAUDE: realClaudeCode() },
      });
      const closed = once(terminal, "close");
      onTestFinished(async () => {
        terminal.kill();
        await closed;
        model.close();
      });
      let screen = "";
      terminal.stdout.setEncoding("utf8").on("data", (chunk: string) => (screen += chunk));

      const message = `${PROJECT}: Claude needs your permission`;
      await expect
        .poll(() => screen, { timeout: 60_000 })
        .toContain(`\x1b]777;notify;In "the" terminal;${message}`);
      await expect
        .poll(() => readFileSync(`${home}/shown`, "utf8"), { timeout: 60_000 })
        .toContain(`On the desktop|${message}`);
    },
  );
});
