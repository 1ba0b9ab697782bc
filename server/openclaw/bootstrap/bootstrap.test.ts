import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { layOut } from "@/e2e/support/layout";
import { readInstall } from "../install";
import { survey } from "../survey";
import { completePattern } from "./complete";
import { searchInWorker } from "./in-worker";
import { previewBootstrap } from "./preview";
import { MAX_LISTED, MAX_MISNAMED_LISTED } from "./search";

afterAll(removeHomes);

const WORKSPACE = ".openclaw/workspace";
const under = (byPath) =>
  Object.fromEntries(Object.entries(byPath).map(([file, it]) => [`${WORKSPACE}/${file}`, it]));

async function look(files, { symlinks = {}, agent = undefined, ...layout } = {}) {
  const { host } = layOut({ files: under(files), symlinks: under(symlinks), ...layout });
  return survey(await readInstall(host), null, agent);
}

const SLOW = "{a,b}".repeat(150);
const INTRICATE = `${"**/../a/b/".repeat(19)}AGENTS.md`;

describe("the preview", () => {
  test("says why a pattern adds nothing", async () => {
    const install = await look(
      { "a/TOOLS.md": "text", "b/agents.md": "text", "c/AGENTS.md": " \n", "../away/AGENTS.md": "text" },
      { symlinks: { exit: "../away", "d/AGENTS.md": "../c/AGENTS.md" } },
    );
    const remarks = {
      "*/TOOLS.md": /`a\/TOOLS.md`.*no longer loads/,
      "b/agents.md": /capitals.*`AGENTS.md`, not `agents.md`/,
      "~/notes/AGENTS.md": /starts with `~`/,
      "../away/*.md": /outside the workspace/,
      "exit/*.md": /^`exit` leads outside/,
      "d/AGENTS.md": /symlink/,
      a: /a folder/,
      [INTRICATE]: /too intricate/,
      "*/SOUL.md": /matches no file/,
      "a\0/AGENTS.md": /matches no file/,
      "${NOWHERE}/AGENTS.md": /`\$\{NOWHERE\}` is not set/,
    };
    const { patterns } = await previewBootstrap(install, [...Object.keys(remarks), "c/AGENTS.md"]);
    expect(patterns).toMatchObject([
      ...Object.values(remarks).map((remark) => ({ loading: 0, remark: expect.stringMatching(remark) })),
      { loading: 0, files: [{ remark: "empty" }] },
    ]);
  });

  test("substitutes variables, and keeps a secret one out of the answer", async () => {
    const env = { TEAM: "core", API_TOKEN: "hunter2hunter2" };
    const install = await look({ "core/AGENTS.md": "text", "hunter2hunter2/AGENTS.md": "text" }, { env });
    const preview = await previewBootstrap(install, [
      "${TEAM}/AGENTS.md",
      "${API_TOKEN}/*",
      "x/${API_TOKEN}",
    ]);
    expect(preview.patterns.map(({ loading }) => loading)).toEqual([1, 1, 0]);
    expect(JSON.stringify(preview)).not.toContain("hunter2");
  });

  test("takes each limit from the agent, else the defaults, else OpenClaw", async () => {
    const entries = {
      main: { default: true },
      Writer: { bootstrapMaxChars: 900, contextInjection: "never" },
    };
    const config = { agents: { defaults: { bootstrapMaxChars: 5000 }, entries } };
    expect((await previewBootstrap(await look({}, { config }), [])).limits).toEqual({
      perFile: { characters: 5000, key: "`agents.defaults.bootstrapMaxChars`" },
      userFile: 4000,
      total: { characters: 60_000, key: null },
    });
    expect(await previewBootstrap(await look({}, { config, agent: "writer" }), [])).toMatchObject({
      limits: {
        perFile: { characters: 900, key: "`agents.entries.Writer.bootstrapMaxChars`" },
        userFile: 900,
      },
      caveats: [expect.stringContaining("from its templates"), expect.stringContaining("`never`")],
    });
  });

  test("counts every match, and lists only the first", async () => {
    const files = Array.from({ length: 150 }, (_, index) => [
      [`${index}/AGENTS.md`, "ten chars."],
      [`${index}/x.md`, ""],
    ]);
    const { patterns, own, used } = await previewBootstrap(await look(Object.fromEntries(files.flat())), [
      "**",
    ]);
    expect(patterns[0]).toMatchObject({ matches: 300, loading: 150 });
    expect(patterns[0].files).toHaveLength(MAX_LISTED + MAX_MISNAMED_LISTED);
    expect(used).toBe(own.reduce((sum, { injected }) => sum + injected, 1500));
  });
});

describe("a pattern that takes minutes", () => {
  const runaway = async () => ({
    workspace: (await look({})).workspace,
    patterns: Array(200).fill(SLOW),
    limits: { perFile: 100, total: 100 },
    isSettingUp: false,
  });

  test("is refused while eight others are under way", async () => {
    const search = await runaway();
    const giveUp = new AbortController();
    const eight = Promise.allSettled(Array.from({ length: 8 }, () => searchInWorker(search, giveUp.signal)));
    const ninth = searchInWorker(search, giveUp.signal);
    giveUp.abort();
    await expect(ninth).rejects.toThrow("8 searches are under way");
    await eight;
  });

  test("is stopped at the time limit, or when the caller gives up", async () => {
    await expect(searchInWorker(await runaway(), undefined, 2000)).rejects.toThrow(/limit of 2 seconds/);
    await expect(searchInWorker(await runaway(), AbortSignal.timeout(1000), 3_600_000)).rejects.toThrow(
      /aborted/,
    );
  });

  test("is passed over by the check that runs on the main thread", async () => {
    const paths = [SLOW, "{a,b}".repeat(30), INTRICATE, "{1..99999999}/x", "~/AGENTS.md"];
    const config = { hooks: { internal: { entries: { "bootstrap-extra-files": { paths } } } } };
    const { hooks } = await look({}, { config });
    expect(
      hooks.flatMap(({ problems }) => problems).filter(({ code }) => code === "bootstrap-path"),
    ).toMatchObject([
      { message: expect.stringContaining("starts with `~`"), fix: { label: "Edit patterns", settings: {} } },
    ]);
  });
});

test("completion offers folders and bootstrap files, inside the workspace alone", async () => {
  const install = await look(
    {
      "docs/AGENTS.md": "",
      "docs/api/x": "",
      "docs/a.txt": "",
      "문서/x": "",
      ".git/x": "",
      "../away/sub/x": "",
    },
    { symlinks: { exit: "../away", link: "docs" } },
  );
  const offers = {
    "": ["docs/", "link/", "문서/"],
    ".": [".git/"],
    "docs/a": ["docs/AGENTS.md", "docs/api/"],
    "docs/AGENTS.md": [],
    "*/s": ["*/SOUL.md"],
    "../": [],
    "exit/": [],
    [`${install.workspace}/../`]: [],
    "no\0where/": [],
  };
  for (const [typed, expected] of Object.entries(offers))
    expect(await completePattern(install, typed), typed).toEqual(expected);
});
