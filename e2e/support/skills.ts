import path from "node:path";
import type { Layout } from "./layout";

/** A SKILL.md for a skill that is named after its folder. */
export function skillFile(dir: string, openclaw: object = {}, name = path.basename(dir)) {
  const metadata = JSON.stringify({ openclaw });
  return {
    [`${dir}/SKILL.md`]: `---\nname: ${name}\ndescription: From ${dir}\nmetadata: ${metadata}\n---\n# ${name}\n`,
  };
}

const WORKSPACE = ".openclaw/workspace/skills";
const MANAGED = ".openclaw/skills";
const all = (...dirs: string[]) => Object.fromEntries(dirs.flatMap((dir) => Object.entries(skillFile(dir))));
const raw = (name: string, text: string) => ({ [`${MANAGED}/${name}/SKILL.md`]: text });

const plugin = (id: string) => ({
  [`.openclaw/extensions/${id}/openclaw.plugin.json`]: JSON.stringify({
    id,
    skills: ["./kit"],
    configSchema: {},
  }),
  [`.openclaw/extensions/${id}/index.js`]: "export default { register() {} };",
  ...all(`.openclaw/extensions/${id}/kit/from-${id}`),
});

/** Each root, rule and fault of a skill, in one install. The real OpenClaw is held to the same one. */
export const EVERY_RULE = {
  files: {
    ...all(
      ...[WORKSPACE, ".openclaw/workspace/.agents/skills", ".agents/skills", MANAGED, "extra"].map(
        (it) => `${it}/one`,
      ),
      ...[".openclaw/workspace/.agents/skills", ".agents/skills"].map((it) => `${it}/two`),
      ...[".agents/skills", MANAGED].map((it) => `${it}/three`),
      ...[MANAGED, ".openclaw/agents/main/agent/workshop-skills"].map((it) => `${it}/four`),
      ...["extra", "later/skills"].map((it) => `${it}/five`),
      ".openclaw/agents/main/agent/workshop-skills/learnt",
      `${WORKSPACE}/weather`,
      "extra/github",
      `${WORKSPACE}/a/b/c/d/e/deep`,
      `${WORKSPACE}/a/b/c/d/e/f/too-deep`,
      `${WORKSPACE}/one/inner`,
      `${WORKSPACE}/.hidden`,
      `${WORKSPACE}/a/twin`,
      `${WORKSPACE}/z/twin`,
      "extra/group/near",
      "extra/group/group/far",
      "single",
      "store/strayed",
      "store/linked",
      "trusted/allowed",
      `${MANAGED}/off`,
      `${MANAGED}/installed`,
      ".openclaw/workspace-ops/skills/pager",
    ),
    ...plugin("on"),
    ...plugin("denied"),
    [`${MANAGED}/installed/.openclaw/source-origin.json`]: '{ "slug": "its-slug" }',
    ...skillFile(`${MANAGED}/keyed`, { skillKey: "its.key" }),
    ...skillFile(`${MANAGED}/renamed`, {}, "번역 助手"),
    ...skillFile(`${MANAGED}/lacking`, {
      requires: { bins: ["sh", "no-such"], env: ["UNSET"], config: ["no.such"] },
    }),
    ...skillFile(`${MANAGED}/any`, { requires: { anyBins: ["no-such", "sh"] } }),
    ...skillFile(`${MANAGED}/always`, { always: true, requires: { bins: ["no-such"] } }),
    ...skillFile(`${MANAGED}/foreign`, { os: ["aix"] }),
    ...skillFile(`${MANAGED}/by-key`, { primaryEnv: "MY_KEY", requires: { env: ["MY_KEY"] } }),
    ...skillFile(`${MANAGED}/by-env`, { requires: { env: ["FROM_ENTRY", "FROM_DOTENV"] } }),
    ...skillFile(`${MANAGED}/blank-key`, { primaryEnv: "MY_KEY", requires: { env: ["MY_KEY"] } }),
    ".openclaw/.env": "FROM_DOTENV=present",
    ...raw("windows", "\uFEFF---\r\ndescription: Use it: often\r\n---\r\n"),
    ...raw("undescribed", "---\nname: undescribed\n---\n"),
    ...raw("bare", "# No frontmatter\n"),
    ...raw("unclosed", "---\ndescription: Open\n"),
    ...raw("bad-yaml", "---\ndescription: Fine\ntags: [a\n---\n"),
    ...raw("bad-metadata", '---\ndescription: Fine\nmetadata: "{ openclaw: "\n---\n'),
    ...raw("large", `---\ndescription: Large\n---\n${"x".repeat(256_000)}`),
  },
  symlinks: {
    [`${WORKSPACE}/strayed`]: "../../../store/strayed",
    [`${WORKSPACE}/allowed`]: "../../../trusted/allowed",
    [`${MANAGED}/linked`]: "../../store/linked",
  },
  config: {
    agents: { entries: { main: { default: true }, ops: { skills: ["pager", "weather"] } } },
    plugins: { deny: ["denied"] },
    skills: {
      allowBundled: ["weather", "spike", "tmux"],
      load: { extraDirs: ["~/extra", "~/later", "~/single"], allowSymlinkTargets: ["~/trusted"] },
      entries: {
        off: { enabled: false },
        "its.key": { enabled: false },
        "its-slug": { enabled: false },
        "by-key": { apiKey: "a-stored-key" },
        "blank-key": { apiKey: " " },
        "by-env": { env: { FROM_ENTRY: "a-stored-value" } },
      },
    },
  },
} satisfies Layout;
