import recorded from "@/server/openclaw/fixtures/recorded-2026.9.6.json";
import type { Install } from "@/server/openclaw/install";
import { listJson } from "@/server/openclaw/list-json";
import { survey } from "@/server/openclaw/survey";
import { hookFiles, type Layout } from "./layout";

const hook = (name: string, openclaw?: object) => hookFiles(`.openclaw/hooks/${name}`, openclaw);
const internal = (settings: object) => ({ hooks: { internal: settings } });

/** Where the older releases differ and the recorded cases do not look. */
const OWN: Record<string, Layout> = {
  "select-by-key-alone": {
    files: { ...hook("a", { hookKey: "key-a" }), ...hook("b") },
    config: internal({ entries: { "key-a": { enabled: true }, b: { enabled: true } } }),
  },
  "select-install-in-config": {
    files: { ...hook("a"), ...hook("b") },
    config: internal({ installs: { kit: { source: "path", hooks: ["a"] } } }),
  },
  "select-legacy-handlers": {
    files: { ...hook("a"), ".openclaw/workspace/old.js": "export default () => {};\n" },
    config: internal({ handlers: [{ event: "command:new", module: "old.js" }] }),
  },
  "later-events": {
    files: {
      ...hook("a", { events: ["session:auto-reset"] }),
      ...hook("b", { events: ["gateway:shutdown"] }),
    },
    config: internal({ enabled: true }),
  },
  "agents-first-is-default": {
    files: { ...hookFiles("ws/hooks/a"), ...hookFiles("ws/two/hooks/b") },
    config: {
      agents: { defaults: { workspace: "~/ws" }, list: [{ id: "one" }, { id: "two" }] },
      ...internal({ entries: { a: { enabled: true }, b: { enabled: true } } }),
    },
  },
  "key-later-top-level": { config: { telemetry: {} } },
  "key-later-plugin-permission": {
    config: { plugins: { entries: { p: { hooks: { allowConversationAccess: true } } } } },
  },
};

/** Only a whole gateway moves a legacy state folder before it loads hooks. */
const NEEDS_A_START = "path-legacy-names";

/** The layouts that are put to each older release. */
export const RELEASE_CASES = [
  ...(recorded as unknown as (Layout & { id: string })[]).filter(({ id }) => id !== NEEDS_A_START),
  ...Object.entries(OWN).map(([id, layout]) => ({ id, ...layout })),
];

type Listed = ReturnType<typeof listJson>["hooks"][number];

/** What a release says of an install; "invalid" where it rejects the config. */
export type Answer =
  "invalid" | { workspaceDir: string; managedHooksDir: string; hooks: Partial<Listed>[]; loaded: string[] };

/** Hookscope's answer, in the release's own fields. */
export function answerFor(install: Install): Answer {
  if (install.unknownKeys.length > 0) return "invalid";
  const result = survey(install, null);
  const { workspaceDir, managedHooksDir, hooks } = listJson(result);
  const ownFields = { id: undefined, willLoad: undefined, problems: undefined };
  return {
    workspaceDir,
    managedHooksDir,
    hooks: hooks.map((it) => ({ ...it, ...ownFields })),
    loaded: result.gatewayHooks.filter(({ willLoad }) => willLoad !== false).map(({ folder }) => folder.name),
  };
}

/** An answer in few words, for keeping: a line for each hook, without what a stand-in would word otherwise. */
export function inBrief(answer: Answer, home: string) {
  if (answer === "invalid") return answer;
  const line = ({ name, source, events, blockedReason, missing, unknownEvents }: Partial<Listed>) => {
    const lacks = Object.values(missing ?? {}).flat();
    return [name, source, events, blockedReason, lacks, unknownEvents ?? "n/a"].join("|");
  };
  return {
    places: `${answer.workspaceDir} ${answer.managedHooksDir}`.replaceAll(home, "~"),
    hooks: answer.hooks.map(line),
    loaded: answer.loaded.join(" "),
  };
}

/** Hooks that only running a plugin's code shows, which Hookscope calls unknown. */
export const REGISTERED_IN_CODE = ["p-api"];
