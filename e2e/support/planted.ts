import { writeFiles } from "./home";
import { hookFiles, layOut } from "./layout";

export const SECRETS = [
  "planted-gateway-token",
  "planted-entry-value",
  "planted-dotenv-value",
  "planted-pw-option",
  "planted-pass-option",
] as const;
export const MEMORY = "2026-03-02-0900.md";

export const CLAUDE_HOOKS = [
  { type: "command", command: `sh "$HOME/.claude/guard.sh" ${SECRETS[0]}` },
  {
    type: "http",
    url: `http://127.0.0.1:1/?key=${SECRETS[1]}`,
    headers: { Authorization: `Bearer ${SECRETS[2]}` },
  },
];

/** An install of each program, with secrets in every kind of file that a page shows. */
export function plantedInstall() {
  const logged = {
    1: `Hook error [command:new]: bad key ${SECRETS[1]}`,
    _meta: { name: '{"subsystem":"internal-hooks"}', date: new Date().toISOString() },
  };
  const laid = layOut({
    config: {
      gateway: { auth: { token: SECRETS[0] } },
      logging: { file: "~/gateway.log" },
      skills: { entries: { a: { apiKey: SECRETS[2], env: { KEY: SECRETS[1] } } } },
      hooks: {
        internal: {
          entries: {
            a: { enabled: true, env: { KEY: SECRETS[1] }, pw: SECRETS[3], smtp: { pass: SECRETS[4] } },
          },
        },
      },
    },
    files: {
      ...hookFiles(
        ".openclaw/hooks/a",
        { requires: { env: ["KEY", "OTHER"] } },
        `import "./helper.js";\nexport default () => console.log("${SECRETS.join(" ")}");`,
      ),
      ".openclaw/hooks/a/helper.js": `export const keys = "${SECRETS.join(" ")}";`,
      ".openclaw/skills/a/SKILL.md": `---\ndescription: ${SECRETS.join(" ")}\n---\n${SECRETS.join(" ")}`,
      ".openclaw/.env": `OTHER=${SECRETS[2]}`,
      ".openclaw/workspace/BOOT.md": SECRETS.join("\n"),
      [`.openclaw/workspace/memory/${MEMORY}`]: `# Session: 2026-03-02 09:00:00 UTC\n\n- **Session Key**: agent:main:main\n- **Session ID**: 1\n- **Source**: webchat\n\n## Conversation Summary\n\nuser: "${SECRETS.join(" ")}"\n`,
      "gateway.log": `${JSON.stringify(logged)}\n`,
    },
  });
  const project = `${laid.home}/app`;
  const call = {
    session_id: "s",
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: SECRETS.join(" ") },
  };
  writeFiles(laid.home, {
    ".claude/settings.json": JSON.stringify({
      env: { API_TOKEN: SECRETS[0], WEBHOOK_KEY: SECRETS[1], PW: SECRETS[3], DB_PASS: SECRETS[4] },
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: CLAUDE_HOOKS }] },
    }),
    ".claude/guard.sh": `echo ${SECRETS.join(" ")}\n`,
    ".claude/hookscope/spool/event-1": `${project}\0${JSON.stringify(call)}\0`,
    "app/README.md": "",
  });
  return { ...laid, project };
}
