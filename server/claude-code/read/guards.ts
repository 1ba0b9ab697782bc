// Claude Code would rather skip a file than apply its permissions without a guard that it could not load.
// These are its tests for whether something may be such a guard. They stop at the same depth as its own.
import { isEventName } from "@/lib/claude-code/events";
import { isFields, isList } from "./values";

export const GUARD_EVENTS = new Set(["PreToolUse", "PermissionRequest", "PreSkillShellCommand"]);

/** Settings whose keys are the user's own names. */
export const NAMED_MAPS: ReadonlySet<string> = new Set([
  ...["env", "mcpServers", "managedMcpServers", "lspServers", "pluginConfigs", "enabledPlugins"],
  ...["extraKnownMarketplaces", "skillOverrides", "modelSettings"],
]);

const SEARCH_DEPTH = 3;

const isFilledGuardKey = (key: string, value: unknown) =>
  GUARD_EVENTS.has(key) && value !== null && !(isList(value) && value.length === 0);

export function looksLikeGroup(value: unknown): boolean {
  if (!isFields(value)) return false;
  const hasMatcher = "matcher" in value;
  if (!hasMatcher && Object.keys(value).some(isEventName)) return false;
  const { hooks } = value;
  return isList(hooks) ? hooks.length > 0 : isFields(hooks) && (hasMatcher || typeof hooks.type === "string");
}

interface Search {
  /** Whether a group counts, since nothing says which event it is for. */
  groups: boolean;
  skip?: ReadonlySet<string>;
}

export function mayHoldGuard(
  value: unknown,
  search: Search,
  depth = SEARCH_DEPTH,
  amongHandlers = false,
): boolean {
  if (isList(value))
    return depth > 0 && value.some((item) => mayHoldGuard(item, search, depth - 1, amongHandlers));
  if (!isFields(value)) return false;
  const members = Object.entries(value);
  if (members.some(([key, member]) => isFilledGuardKey(key, member))) return true;
  if (search.groups && looksLikeGroup(value)) return true;
  if (depth === 0 || (amongHandlers && typeof value.type === "string")) return false;
  return members.some(
    ([key, member]) =>
      !search.skip?.has(key) &&
      mayHoldGuard(
        member,
        { ...search, groups: search.groups && !isEventName(key) },
        depth - 1,
        key === "hooks" && isList(member),
      ),
  );
}

/** Whether a key beside `hooks` costs the file. */
export function isStrayGuard(key: string, value: unknown): boolean {
  if (key === "hooks" || NAMED_MAPS.has(key)) return false;
  return isFilledGuardKey(key, value) || mayHoldGuard(value, { groups: !isEventName(key), skip: NAMED_MAPS });
}
