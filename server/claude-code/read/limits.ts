/** Claude Code's own limit for a settings file. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;

// Hookscope's limits.
export const MAX_DEPTH = 100;
export const MAX_VALUES = 50_000;
export const MAX_HOOKS_IN_FILE = 2000;
export const MAX_FLAWS_IN_FILE = 200;
export const MAX_FRONTMATTER_LENGTH = 64_000;
/** In one `skills`, `commands` or `agents` folder, with the folders inside it. */
export const MAX_FOLDER_ITEMS = 5000;
