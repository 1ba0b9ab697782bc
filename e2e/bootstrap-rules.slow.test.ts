import { execFileSync } from "node:child_process";
import { linkSync, readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { injectedLength } from "@/server/openclaw/bootstrap/cut";
import { runSearch } from "@/server/openclaw/bootstrap/search";
import { createHome, removeHomes } from "./support/home";
import { layOut } from "./support/layout";
import { installEnv } from "./support/openclaw";
import { realOpenClaw } from "./support/programs";

afterAll(removeHomes);

function askOpenClaw(cases) {
  const { node, packageDir } = realOpenClaw();
  const home = createHome({ "cases.json": JSON.stringify(cases) });
  const file = path.join(home, "cases.json");
  const oracle = path.join(import.meta.dirname, "bootstrap-oracle.mjs");
  execFileSync(node, [oracle, packageDir, file], { cwd: home, env: installEnv(home) });
  return JSON.parse(readFileSync(file, "utf8"));
}

describe.skipIf(!realOpenClaw())("the rules agree with the real release's own functions", () => {
  test("on which files a pattern loads, and in what order", () => {
    const folders = [
      "a",
      "a/b",
      "a/b/a",
      "a/.dot",
      "b",
      "b/a",
      "B2",
      ".dot",
      ".dot/a",
      "문서",
      "[ab]",
      "node_modules/a",
    ];
    const files = folders.flatMap((dir) =>
      ["AGENTS.md", "SOUL.md", "notes.md"].map((name) => [`w/${dir}/${name}`, "text"]),
    );
    const { home } = layOut({
      files: { ...Object.fromEntries(files), "out/AGENTS.md": "text", "w/hard/source": "text" },
      symlinks: {
        "w/link": "a",
        "w/b/link": "../a/b",
        "w/exit": "../out",
        "w/soft/AGENTS.md": "../a/AGENTS.md",
      },
    });
    const workspace = path.join(home, "w");
    linkSync(path.join(workspace, "hard/source"), path.join(workspace, "hard/AGENTS.md"));

    const generated = fc
      .tuple(
        fc.constantFrom("", "", "", "./", `${workspace}/`, "../w/"),
        fc.array(
          fc.constantFrom(
            "*",
            "*",
            "**",
            "**",
            "a",
            "b",
            "?",
            "{b,a}",
            "[ab]",
            ".dot",
            ".*",
            "link",
            "exit",
            "문*",
            "!(a)",
          ),
          { minLength: 1, maxLength: 3 },
        ),
        fc.constantFrom("AGENTS.md", "AGENTS.md", "*.md", "{SOUL,AGENTS}.md", "*", "**", "agents.md"),
      )
      .map(([start, middle, name]) => `${start}${middle.join("/")}/${name}`);
    const patterns = [
      ...[
        "a\\*\\AGENTS.md",
        "a/../b/*.md",
        "a//b/*.md",
        "*/",
        "../*/AGENTS.md",
        "{../out,a}/AGENTS.md",
        "~/AGENTS.md",
      ],
      ...new Set(fc.sample(generated, { seed: 1, numRuns: 1500 })),
    ];

    const real = askOpenClaw({ searches: patterns.map((pattern) => ({ workspace, pattern })) });
    const limits = { perFile: 100, total: 100_000 };
    const previewed = patterns.map((pattern) =>
      runSearch({ workspace, patterns: [pattern], limits, isSettingUp: false })
        .patterns[0].files.filter(({ injected }) => injected > 0)
        .map(({ file }) => file),
    );
    const byPattern = (lists) =>
      Object.fromEntries(patterns.map((pattern, index) => [pattern, lists[index].join(" ")]));
    expect(byPattern(previewed)).toEqual(byPattern(real));
    expect(real.filter((found) => found.length > 1).length).toBeGreaterThan(100);
  });

  test("on the length of a file that is cut", () => {
    const line = fc.oneof(
      fc.constantFrom(
        "",
        "```",
        "# Title",
        "- item",
        " 12) step",
        "Never push.",
        "Run the test",
        "務必閱讀",
        "禁止",
        "a\r",
        "\tpr  x",
      ),
      fc.string({ unit: fc.constantFrom("a", " ", "한", "😀"), maxLength: 300, size: "max" }),
    );
    const cut = fc.record({
      name: fc.constantFrom("AGENTS.md", "AGENTS.md", "SOUL.md", "IDENTITY.md"),
      text: fc
        .array(line, { minLength: 1, maxLength: 150, size: "max" })
        .map((lines) => lines.join("\n").trimEnd()),
      limit: fc.oneof(fc.integer({ min: 30, max: 400 }), fc.integer({ min: 400, max: 6000 })),
    });
    const cuts = fc.sample(cut, { seed: 1, numRuns: 1500 });

    const real = askOpenClaw({ cuts });
    const compared = cuts.map((it, index) => ({
      ...it,
      real: real[index],
      previewed: injectedLength(it.name, it.text, it.limit),
    }));
    expect(compared.filter(({ real, previewed }) => real !== previewed)).toEqual([]);
    expect(cuts.filter(({ text, limit }) => text.length > limit).length).toBeGreaterThan(1000);
  });
});
