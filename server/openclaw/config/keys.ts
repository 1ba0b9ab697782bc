export const MASTER_KEY = ["hooks", "internal", "enabled"];
export const ENTRIES_KEY = ["hooks", "internal", "entries"];
export const EXTRA_DIRS_KEY = ["hooks", "internal", "load", "extraDirs"];
export const ALLOW_KEY = ["plugins", "allow"];

export const entryKey = (key: string, ...rest: string[]) => [...ENTRIES_KEY, key, ...rest];

/** The parts of the config that Hookscope edits. */
export const HOOK_SETTINGS_KEYS = [
  ["hooks", "internal"],
  ["env", "vars"],
];

/** OpenClaw takes these for a directive, or drops them, wherever they stand. */
export const RESERVED_ANYWHERE = ["$include", "__proto__", "constructor", "prototype"];
