import * as z from "zod";
import { EDITABLE_SCOPES } from "./handlers";
import { recipeIntent } from "./recipes";

const name = z.string().min(1).max(1000);
const matcher = z.string().max(2000);
const fields = z.record(name, z.json());

const scope = z.enum(EDITABLE_SCOPES);
const heldKey = z.tuple([z.enum(["handler", "group"]), name]);

/** Creates a hook, or with an `id` edits or moves one. */
export const saveHook = z.object({
  kind: z.literal("save-hook"),
  id: name.optional(),
  scope,
  event: name,
  /** Empty for none. */
  matcher: matcher.default(""),
  /**
   * Whole, with its command not wrapped for tracing. A masked value keeps the stored one. Of the keys
   * that are left out, those that Claude Code knows are removed and the others stay.
   */
  handler: fields,
});

/** The kinds that only Claude Code has. `switch`, `delete-hook`, `recorder` and `undo` are in `lib/intent.ts`. */
export const claudeCodeIntents = [
  saveHook,
  /** A fix. It reaches the browser with its problem, so it holds no secret. */
  z.object({
    kind: z.literal("patch-hook"),
    id: name,
    event: name.optional(),
    /** Empty removes it. */
    matcher: matcher.optional(),
    set: fields.default({}),
    remove: z.array(name).max(100).default([]),
    /** Pieces of the command to replace wherever they stand, so that the rest of it need not be sent. */
    replace: z
      .array(z.object({ from: name, to: z.string().max(4000) }))
      .max(100)
      .default([]),
  }),
  z.object({
    kind: z.literal("repair-file"),
    file: z.string().max(4096),
    /**
     * `strict-json` strips comments and trailing commas. `wrap-handlers` gives the lists that are missing
     * around groups and handlers. `park-stashed` parks the hooks under keys such as `_disabledHooks`.
     * `enable-hooks` takes `disableAllHooks` out.
     */
    repair: z.enum(["strict-json", "wrap-handlers", "park-stashed", "enable-hooks"]),
  }),
  /** Moves every hook under `from` to `to`. */
  z.object({ kind: z.literal("rename-event"), file: z.string().max(4096), from: name, to: name }),
  /** Parks a hook that is marked `enabled: false` or `disabled: true`, and takes the mark off. */
  z.object({ kind: z.literal("park-marked"), id: name }),
  /** Renames a key, or moves it between a handler and its group. Its value never leaves the server. */
  z.object({ kind: z.literal("move-key"), id: name, from: heldKey, to: heldKey }),
  /** One copy of the hook for each filter, since a handler takes a single `if`. */
  z.object({
    kind: z.literal("split-hook"),
    id: name,
    filters: z
      .array(z.object({ matcher, if: matcher.optional() }))
      .min(1)
      .max(100),
  }),
  /** These two are about the script that the hook calls. */
  z.object({ kind: z.literal("make-executable"), id: name }),
  z.object({ kind: z.literal("unix-line-endings"), id: name }),
  /** Puts back the hooks that changes from outside removed, beside whatever came in their place. */
  z.object({ kind: z.literal("restore-lost") }),
  /** Stops reporting those hooks. */
  z.object({ kind: z.literal("dismiss-lost") }),
  /** Puts every parked hook of every project back in its file. */
  z.object({ kind: z.literal("unpark-all") }),
  recipeIntent,
  z.object({ kind: z.literal("trace"), id: name, on: z.boolean() }),
] as const;

export type ClaudeCodeKind = z.infer<(typeof claudeCodeIntents)[number]>["kind"];
