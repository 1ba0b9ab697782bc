import fc from "fast-check";
import { HANDLER, type Layout } from "./layout";

const NAMES = ["alpha", "beta", "gamma", "delta", "omega", "command-logger", "기록", "two words"];
const KEYS = [...NAMES, "k1", "k2"];
const PLACES = [
  ...Array(4).fill(".openclaw/hooks"),
  ".openclaw/workspace/hooks",
  ".openclaw/workspace-ops/hooks",
  "ws/hooks",
  "ws/ops/hooks",
  "extra",
  ".openclaw/hooks/kit",
  ".openclaw/extensions/bundle/hooks",
  ".openclaw/workspace/.openclaw/extensions/local/hooks",
];

const oneOf = fc.constantFrom;
const sometimes = (arbitrary, oneIn = 4) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, { arbitrary, weight: 1 });
const mostly = (usual, ...others) => sometimes(oneOf(...others)).map((other) => other ?? usual);
const someOf = (...items) => sometimes(fc.subarray(items, { minLength: 1, maxLength: 2 }), 3);

const metadata = fc.record({
  events: mostly(
    ["command:new"],
    ["command", "gateway:start"],
    "message:sent, session",
    [],
    [" agent:bootstrap", 7],
  ),
  hookKey: sometimes(oneOf(...KEYS)),
  emoji: sometimes(oneOf("🧪", "", 3)),
  export: sometimes(oneOf("run", "default", " "), 8),
  always: sometimes(oneOf(true, false, "true"), 6),
  os: sometimes(oneOf([process.platform], ["Linux", "macos"], ["aix"], `aix, ${process.platform}`), 6),
  requires: sometimes(
    fc.record({
      bins: someOf("sh", "no-such-program", "/bin/sh"),
      anyBins: someOf("sh", "no-such-program"),
      env: someOf(
        "FROM_PROCESS",
        "FROM_DOTENV",
        "FROM_CWD",
        "FROM_VARS",
        "FROM_ENTRY",
        "BLANK",
        "GITHUB_TOKEN",
        "UNSET",
      ),
      config: someOf(
        "workspace.dir",
        "hooks.internal.enabled",
        "env.vars.FROM_VARS",
        "browser.enabled",
        "no.such.key",
      ),
    }),
    3,
  ),
});

const metadataStyle = mostly(
  (json) => `metadata: ${json}`,
  (json) => `metadata:\n  ${json}`,
  (json) => `metadata: '${json}'`,
  (json) => `metadata: ${json} # note`,
  (json) => `metadata:\n\t${json}`,
  (json) => `metadata: |\n  ${json}`,
  (json) => `metadata:\n  ${json.replaceAll("}", ",}").replaceAll("{,", "{")}`,
  (json) => `metadata: ${json.replace("openclaw", "clawdbot")}`,
  (json) => `metadata:\n  openclaw: ${JSON.stringify(JSON.parse(json).openclaw)}`,
);

const otherLine = oneOf(
  "description: Plain words",
  "description: 세션을 기록합니다",
  "description: Use when: always",
  "description: *bold",
  'description: "quoted: yes"',
  "description: >\n  Folded\n  text",
  "description: 0o17",
  "summary: a: b",
  "note: a: b",
  "emoji: 🔧",
  "homepage: https://example.test/x",
  "enabled: false",
  "# a comment",
  "",
);

const saving = mostly(
  (text) => text,
  (text) => `\uFEFF${text}`,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\n${text}`,
  (text) => text.replaceAll("---\n", "--- \n"),
  (text) => text.replace(/---\n$/, "----\n"),
);

const handler = mostly(
  { "handler.js": HANDLER },
  { "handler.ts": "export default (event: unknown): void => {};\nexport function run() {}\n" },
  { "index.js": "module.exports = () => {};\n" },
  { "handler.js": "export default (\n" },
  { "handler.ts": "enum E { A }\nexport default () => E.A;\n", "handler.js": HANDLER },
  { "handler.js": 'import "./absent.js";\nexport default () => {};\n' },
  { "handler.mjs": HANDLER },
);

const hook = fc
  .tuple(
    oneOf(...PLACES),
    oneOf(...NAMES),
    sometimes(oneOf(...NAMES)),
    metadata,
    metadataStyle,
    fc.array(otherLine, { maxLength: 2 }),
    saving,
    handler,
  )
  .map(([place, folder, name, openclaw, style, others, save, code]) => {
    const lines = [
      "---",
      ...(name ? [`name: ${name}`] : []),
      ...others,
      style(JSON.stringify({ openclaw })),
      "---",
      "",
    ];
    return Object.entries({ "HOOK.md": save(lines.join("\n")), ...code }).map(([file, text]) => [
      `${place}/${folder}/${file}`,
      text,
    ]);
  });

const entry = fc.record(
  {
    enabled: mostly(true, false, false),
    env: sometimes(oneOf({ FROM_ENTRY: "1" }, { FROM_ENTRY: "${UNSET}" }, { BLANK: " " })),
  },
  { requiredKeys: [] },
);

const internal = fc.record({
  enabled: oneOf(undefined, true, true, true, true, false),
  entries: fc.option(fc.dictionary(oneOf(...KEYS), entry, { maxKeys: 7 }), { nil: undefined, freq: 3 }),
  load: sometimes(
    oneOf(["~/extra"], ["extra/alpha", "~/extra"], [" "], ["${EXTRA_DIR}"]).map((extraDirs) => ({
      extraDirs,
    })),
    3,
  ),
});

const agents = sometimes(
  oneOf(
    { defaults: { workspace: "~/ws" } },
    { entries: { ops: {} } },
    { entries: { main: { default: true }, ops: {} } },
    { defaults: { workspace: "~/ws" }, entries: { main: {}, ops: { default: true } } },
    { list: [{ id: "main" }, { id: "ops", default: true, workspace: "ws" }] },
    {
      ownership: "explicit",
      defaults: { workspace: "~/ws", systemAgent: { agentId: "ops" } },
      entries: { main: {}, ops: {} },
    },
    { ownership: "explicit", defaults: { systemAgent: { agentId: "ops" } }, entries: { main: {}, ops: {} } },
  ),
  2,
);

const plugins = sometimes(
  oneOf(
    { enabled: false },
    { deny: ["bundle"] },
    { allow: ["local"] },
    { entries: { bundle: { enabled: false }, local: { enabled: true } } },
  ),
  3,
);

/** An install with clashing names, every way of writing a HOOK.md, and every way of selecting hooks. */
export const randomInstall: fc.Arbitrary<Layout> = fc
  .tuple(fc.array(hook, { minLength: 8, maxLength: 20 }), internal, agents, plugins, fc.boolean())
  .map(([hooks, internal, agents, plugins, included]) => ({
    env: { FROM_PROCESS: "1", BLANK: " " },
    config: {
      // The default log is shared by every OpenClaw on the machine.
      logging: { file: "~/openclaw.log" },
      agents,
      plugins,
      env: { vars: { FROM_VARS: "${FROM_DOTENV}", GITHUB_TOKEN: "refused" } },
      hooks: included ? { $include: "./conf/hooks.json5" } : { internal },
    },
    files: {
      ...Object.fromEntries(hooks.flat()),
      ".env": "FROM_CWD=1\nGITHUB_TOKEN=refused\n",
      ".openclaw/.env": "FROM_DOTENV=1\r\nBLANK=1\r\nexport EXTRA_DIR='~/extra'\r\n",
      ".openclaw/conf/hooks.json5": `\uFEFF// 설정\n${JSON.stringify({ internal })}`,
      ".openclaw/hooks/kit/package.json": JSON.stringify({ openclaw: { hooks: NAMES.slice(0, 5) } }),
      ".openclaw/extensions/bundle/.codex-plugin/plugin.json": '{"name":"Bundle"}',
      ".openclaw/workspace/.openclaw/extensions/local/.claude-plugin/plugin.json":
        '{"name":"local","hooks":"hooks"}',
    },
  }));
