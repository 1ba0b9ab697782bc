import { randomUUID } from "node:crypto";
import { linkSync, rmSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { previewBootstrap } from "@/server/openclaw/bootstrap/preview";
import { readInstall } from "@/server/openclaw/install";
import { survey } from "@/server/openclaw/survey";
import { startGateway } from "./support/gateway";
import { removeHomes, writeFiles } from "./support/home";
import { layOut } from "./support/layout";
import { realOpenClaw } from "./support/programs";

/** Every text ends in this, and so does what is left of it after a cut. */
const END = "⟦end⟧";
const text = (line, times = 1) => `${line.repeat(times)}${END}\n`;

const WORKSPACE = {
  "AGENTS.md": text("Be brief. ", 30),
  "SOUL.md": text("\uFEFF친절하게 답하세요.\n", 20),
  "IDENTITY.md": text("A test agent. "),
  "USER.md": text("The user likes tea. ", 230),
  "MEMORY.md": text("Remembered. "),
  "packages/api/AGENTS.md": text("接口说明 😀。", 100),
  "packages/core/AGENTS.md": text("Some prose about the core.\n- Never push to main.\n", 300),
  "packages/prose/AGENTS.md": text("Only prose here. ", 500),
  "packages/empty/AGENTS.md": "\n",
  "packages/.hidden/AGENTS.md": text("Hidden. "),
  "packages/huge/AGENTS.md": text("x", 2 * 1024 * 1024),
  "packages/hard/original": text("Hard link. "),
  "packages/api/TOOLS.md": text("Retired. "),
  "문서/SOUL.md": text("한국어 문서 😀 ", 900),
  "team/USER.md": text("The team likes coffee. ", 200),
  "team/MEMORY.md": text("Team memory. "),
  "team/BOOTSTRAP.md": text("Introduce yourself. "),
  ...Object.fromEntries(
    ["a", "b", "b/deep", "c", "d"].map((dir) => [`late/${dir}/IDENTITY.md`, text(`Late ${dir}. `, 250)]),
  ),
};

const PATTERNS = [
  "packages/*/AGENTS.md",
  "./packages/api/AGENTS.md",
  "AGENTS.md",
  "BOOTSTRAP.md",
  "packages/*/TOOLS.md",
  "../outside/AGENTS.md",
  "${DOCS}/SOUL.md",
  "team/{USER,MEMORY,BOOTSTRAP}.md",
  "late/**/IDENTITY.md",
];

const under = (dir, files) =>
  Object.fromEntries(Object.entries(files).map(([file, it]) => [`${dir}/${file}`, it]));

describe.skipIf(!realOpenClaw())("the preview equals what the model is sent", () => {
  let gateway;

  beforeAll(async () => {
    const { home } = layOut({
      files: {
        ...under("main", WORKSPACE),
        ...under("writer", {
          "AGENTS.md": text("Write. "),
          "SOUL.md": text("A writer. "),
          "packages/a/AGENTS.md": text("A long one. ", 200),
        }),
        "outside/AGENTS.md": text("Outside. "),
      },
      symlinks: { "main/packages/soft/AGENTS.md": "../api/AGENTS.md", "main/packages/linked": "api" },
    });
    linkSync(path.join(home, "main/packages/hard/original"), path.join(home, "main/packages/hard/AGENTS.md"));
    const agents = {
      defaults: { bootstrapMaxChars: 5000, bootstrapTotalMaxChars: 28_000 },
      entries: {
        main: { default: true, workspace: "~/main" },
        writer: { workspace: "~/writer", bootstrapMaxChars: 1000 },
      },
    };
    const entries = {
      "bootstrap-extra-files": { enabled: true, patterns: PATTERNS, files: ["packages/.hidden/AGENTS.md"] },
    };
    gateway = await startGateway({
      home,
      env: { DOCS: "문서" },
      config: { agents, hooks: { internal: { entries } } },
    });
  });

  afterAll(async () => {
    await gateway?.stop();
    removeHomes();
  });

  /** The length of each file in the system prompt of one turn, by its path in the workspace. */
  async function sentTo(agent) {
    const message = randomUUID();
    await gateway.call("chat.send", {
      sessionKey: `agent:${agent}:${message}`,
      message,
      idempotencyKey: message,
    });
    const request = () =>
      gateway.modelRequests().find((body) => body.includes(message) && body.includes("# Project Context"));
    await expect.poll(request, { timeout: 150_000 }).toBeDefined();
    const [, ...sections] = JSON.parse(request()).messages[0].content.split(`\n## ${gateway.home}/${agent}/`);
    return Object.fromEntries(
      sections.map((section) => {
        const [file] = section.split("\n", 1);
        const body = section.slice(file.length + 1).replace(/^\n/, "");
        return [file, body.includes(END) ? body.indexOf(END) + END.length : body.split("\n", 1)[0].length];
      }),
    );
  }

  async function compare(agent) {
    const sent = await sentTo(agent);
    const install = await readInstall({ cwd: gateway.home, env: gateway.env });
    const preview = await previewBootstrap(survey(install, null, agent), PATTERNS);
    const files = [...preview.own, ...preview.patterns.flatMap((pattern) => pattern.files)];
    const loading = files.filter(({ injected }) => injected > 0);
    expect(Object.fromEntries(loading.map(({ file, injected }) => [file, injected]))).toEqual(sent);
    expect(preview.used).toBe(Object.values(sent).reduce((sum, length) => sum + length));
    return files.map(({ file, fate, remark }) => `${file}: ${[fate, remark].filter(Boolean).join(", ")}`);
  }

  test("with refused, repeated, oversized and over-budget files, under the defaults' limits", async () => {
    expect(await compare("main")).toMatchInlineSnapshot(`
      [
        "AGENTS.md: whole",
        "SOUL.md: whole",
        "IDENTITY.md: whole",
        "USER.md: cut, over the limit for USER.md",
        "MEMORY.md: whole",
        "packages/soft/AGENTS.md: left-out, a symlink or hard link",
        "packages/prose/AGENTS.md: cut, over the limit for a file",
        "packages/huge/AGENTS.md: left-out, over 2 MiB",
        "packages/hard/AGENTS.md: left-out, a symlink or hard link",
        "packages/empty/AGENTS.md: left-out, empty",
        "packages/core/AGENTS.md: cut, over the limit for a file",
        "packages/api/AGENTS.md: whole",
        "packages/api/AGENTS.md: repeat, already loads by an earlier pattern",
        "AGENTS.md: repeat, already loads as the workspace's own",
        "packages/api/TOOLS.md: left-out, this name no longer loads",
        "문서/SOUL.md: cut, over the limit for a file",
        "team/USER.md: cut, over the limit for USER.md",
        "team/MEMORY.md: whole",
        "team/BOOTSTRAP.md: whole, asks the agent to run its first-time setup",
        "late/d/IDENTITY.md: whole",
        "late/c/IDENTITY.md: whole",
        "late/b/IDENTITY.md: cut, over what is left of the budget",
        "late/b/deep/IDENTITY.md: left-out, no room left in the budget",
        "late/a/IDENTITY.md: left-out, no room left in the budget",
      ]
    `);
  });

  test("for an agent with a limit of its own, and own files that are missing", async () => {
    // The first turn writes starter files, and records the workspace as set up.
    await sentTo("writer");
    for (const name of ["IDENTITY.md", "USER.md"]) rmSync(path.join(gateway.home, "writer", name));
    writeFiles(gateway.home, { "writer/BOOTSTRAP.md": text("Stale. ") });
    expect(await compare("writer")).toMatchInlineSnapshot(`
      [
        "AGENTS.md: whole",
        "SOUL.md: whole",
        "IDENTITY.md: absent, does not exist",
        "packages/a/AGENTS.md: cut, over the limit for a file",
        "AGENTS.md: repeat, already loads as the workspace's own",
        "BOOTSTRAP.md: left-out, dropped once the workspace is set up",
      ]
    `);
  });
});
