import { defaultTimeout, eventFacts } from "@/lib/claude-code/events";
import { isHandlerType } from "@/lib/claude-code/handlers";
import { code, codeList } from "@/server/wording";
import { distinct, patchFix, type HookCheck } from "./check";

export const checkType: HookCheck = ({ entry: { event, type } }) => {
  const facts = eventFacts(event);
  if (!facts || !isHandlerType(type) || facts.types.includes(type)) return [];
  const instead = facts.stdoutToModel ? " To give Claude a text, print it from a `command` hook." : "";
  return [
    {
      code: "type-not-allowed",
      severity: "error",
      summary: `${code(event)} runs no ${code(type)} hooks`,
      message: `${code(event)} runs only ${codeList(facts.types)} hooks, and this one's type is ${code(type)}.${instead}`,
    },
  ];
};

/** Twenty minutes, half an hour, an hour and so on are meant as seconds more often than not. */
const LONG_WAITS = [1200, 1800, 2700, 3600, 5400, 7200, 10_800, 14_400, 21_600, 28_800, 43_200, 86_400];

function spoken(seconds: number): string {
  return seconds < 7200 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`;
}

export const checkTimeout: HookCheck = (subject) => {
  const { event, type, handler } = subject.entry;
  const { timeout } = handler;
  if (typeof timeout !== "number" || !Number.isFinite(timeout)) return [];
  if (timeout < 1000 || LONG_WAITS.includes(timeout) || !isHandlerType(type)) return [];
  const seconds = Math.ceil(timeout / 1000);
  const isAwaited = handler.async !== true && handler.asyncRewake !== true;
  return [
    {
      code: "timeout-in-milliseconds",
      severity: isAwaited ? "warning" : "info",
      summary: `Its timeout is ${spoken(timeout)}`,
      message: `\`timeout\` is in seconds, not milliseconds, so ${timeout} lets a stuck hook ${isAwaited ? "hold the session" : "go on"} for ${spoken(timeout)}. Write ${code(String(seconds))}, or leave it out for ${defaultTimeout(event, type)} seconds.`,
      fix: patchFix(subject, `Set it to ${seconds} s`, { set: { timeout: seconds } }),
    },
  ];
};

export const checkHeaders: HookCheck = (subject) => {
  const { type, handler } = subject.entry;
  if (type !== "http") return [];
  const allowed = Array.isArray(handler.allowedEnvVars) ? handler.allowedEnvVars.map(String) : [];
  const values = Object.values(handler.headers ?? {}).join("\n");
  const used = [...values.matchAll(/(?<!\w)\$\{?([A-Z_][A-Z\d_]*)\b/g)].flatMap(([, name]) => name ?? []);
  const refused = distinct(used).filter((name) => !allowed.includes(name));
  if (refused.length === 0) return [];
  return [
    {
      code: "header-variable-not-allowed",
      severity: "warning",
      summary: `A header is sent without ${codeList(refused)}`,
      message: `Its headers use ${codeList(refused)}, but Claude Code fills in only the variables that \`allowedEnvVars\` lists, and leaves the others empty. Add to that list.`,
      fix: patchFix(subject, `Allow ${refused.join(", ")}`, {
        set: { allowedEnvVars: [...allowed, ...refused] },
      }),
    },
  ];
};
