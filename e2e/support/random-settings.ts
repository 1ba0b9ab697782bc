import fc from "fast-check";
import { command, LOCAL, PROJECT, USER, type Contents } from "@/server/claude-code/fixtures/install";
import { HOOKS, marketplace } from "@/server/claude-code/fixtures/plugins";

/** What each event matches on in a turn that makes one Bash call. The other events do not fire in it. */
export const FIRED = new Map<string, string | undefined>([
  ["SessionStart", "startup"],
  ["UserPromptSubmit", undefined],
  ["PreToolUse", "Bash"],
  ["PostToolUse", "Bash"],
  ["Stop", undefined],
  ["SessionEnd", "other"],
]);

const MATCHERS = [
  "",
  "*",
  "Bash",
  "bash",
  "Bas",
  "Edit|Bash",
  "Edit, Bash",
  "as.",
  "^Ba",
  "Ba*",
  "Bash(touch *)",
  "(",
  " ",
  "startup",
  "other|clear",
  "mcp__.*",
  "도구",
];
const SOUND_FIELDS = [
  { timeout: 20 },
  { enabled: false },
  { statusMessage: "검사 중…" },
  { once: true },
  { onFailure: "continue" },
  { url: 5 },
];
const BAD_FIELDS = [
  { timeout: "5" },
  { timeout: 0 },
  { timeout: null },
  { async: "no" },
  { shell: "zsh" },
  { args: "a" },
  { if: 5 },
  { type: "Command" },
  { type: undefined },
  { onFailure: "stop" },
  { PreToolUse: [1] },
];
const ODD_HANDLERS = [
  null,
  "true",
  [],
  { type: "command" },
  { type: "http", url: "nowhere" },
  { type: "mcp_tool", server: "a" },
  { type: "prompt" },
];
const SOUND_SETTINGS = [
  { model: "sonnet" },
  { note: [1, { a: null }] },
  { env: { A: 1, PreToolUse: "x" } },
  { permissions: { allow: ["Read", 5] } },
  { theme: 5 },
  { disableAllHooks: false },
  { disableAllHooks: true },
  { allowManagedHooksOnly: true },
];
const BAD_SETTINGS = [
  { model: 5 },
  { disableAllHooks: "true" },
  { permissions: { allow: "Read" } },
  { permissions: { defaultMode: "yolo" } },
  { statusLine: "x" },
  { env: [] },
  { cleanupPeriodDays: "7" },
];

/** Settings as people write them, mostly sound. Each command leaves a file of its own in `<home>/marks`. */
export function randomSettings(seed: number): Contents {
  const rolls = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 4000 });
  const below = (limit: number) => (rolls.pop() ?? 0) % limit;
  const oneIn = (odds: number) => below(odds) === 0;
  const pick = <T>(items: readonly T[]) => items[below(items.length)] as T;
  const some = <T>(most: number, make: () => T) => Array.from({ length: 1 + below(most) }, make);
  let marks = 0;

  function handler(): unknown {
    if (oneIn(40)) return pick(ODD_HANDLERS);
    const fields = oneIn(20) ? pick(BAD_FIELDS) : oneIn(3) ? pick(SOUND_FIELDS) : {};
    return command(`touch <home>/marks/${marks++}`, fields);
  }

  function group(): unknown {
    const sound = { matcher: oneIn(3) ? undefined : pick(MATCHERS), hooks: some(2, handler) };
    if (!oneIn(16)) return sound;
    return pick([
      handler(),
      [sound],
      { ...sound, matcher: ["Bash"] },
      { ...sound, matcher: null },
      { hooks: handler() },
      { hooks: [] },
      { ...sound, note: "kept" },
    ]);
  }

  function event(): [string, unknown] {
    const name = oneIn(8)
      ? pick(["PreCompact", "PermissionRequest", "preToolUse", "OnSave"])
      : pick([...FIRED.keys()]);
    return [name, oneIn(25) ? pick([group(), null, [], "off"]) : some(2, group)];
  }

  const events = () => Object.fromEntries(some(4, event));

  function hooksFile(): object {
    if (!oneIn(6)) return { hooks: events() };
    const parked = Object.fromEntries([event()]);
    return pick([
      parked,
      { hooks: [group()] },
      { hooks: group() },
      { hooks: { ...events(), _off: parked } },
      { hooks: events(), _off: parked },
      { hooks: events(), a: { b: { c: { d: pick([parked, { e: parked }]) } } } },
    ]);
  }

  function saved(value: object): string {
    const text = JSON.stringify(value, null, pick([0, 2, "\t"]));
    if (!oneIn(4)) return text;
    return pick([
      `\uFEFF${text}`,
      text.replaceAll("\n", "\r\n"),
      `{"hooks":{"Stop":[]},${text.slice(1)}`,
      `// note\n${text}`,
      text.replace(/\s*\}$/, ",}"),
      text.slice(0, -1),
      "",
    ]);
  }

  const settings = (more: object = {}) =>
    saved({
      ...more,
      ...(oneIn(3) && pick(SOUND_SETTINGS)),
      ...(oneIn(12) && pick(BAD_SETTINGS)),
      ...hooksFile(),
    });
  const enabling = (odds: number) => (oneIn(odds) ? { enabledPlugins: { "tool@shop": !oneIn(4) } } : {});

  return {
    [USER]: settings(enabling(1)),
    [PROJECT]: settings(enabling(4)),
    [LOCAL]: settings(enabling(4)),
    ...marketplace(pick(["directory", "github"] as const), {
      tool: { files: { [HOOKS]: saved(hooksFile()) } },
    }),
    "marks/.keep": "",
  };
}
