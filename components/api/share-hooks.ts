import { replaceEqualDeep } from "@tanstack/react-query";
import type { HookReport } from "@/lib/hook";

/** A query that selects a part of the report shares that part through here too. */
const isReport = (data: unknown): data is HookReport =>
  typeof data === "object" && data !== null && "hooks" in data && Array.isArray(data.hooks);

/**
 * Keeps the identity of each hook that has not changed, so that its card is not drawn again. The default pairs
 * hooks by position, and one switch moves hundreds of them by a place.
 */
export function shareHooks(old: unknown, next: unknown): unknown {
  if (!isReport(old) || !isReport(next)) return replaceEqualDeep(old, next);
  const known = new Map(old.hooks.map((hook) => [hook.id, hook]));
  const hooks = next.hooks.map((hook) => replaceEqualDeep(known.get(hook.id), hook));
  const isSame = hooks.length === old.hooks.length && hooks.every((hook, index) => hook === old.hooks[index]);
  const report = replaceEqualDeep(old, { ...next, hooks: old.hooks });
  return isSame ? report : { ...report, hooks };
}
