import * as z from "zod";

export const RECIPE_IDS = ["notify", "protect-files", "restore-rules", "handover"] as const;
export const WAITS = ["permission_prompt", "idle_prompt", "elicitation_dialog"] as const;
export const STARTS = ["startup", "resume", "clear", "compact"] as const;

const text = (most: number) =>
  z
    .string()
    .trim()
    .max(most, `Keep this to ${most} characters.`)
    .regex(/^[^\0]*$/, "This holds a null character, which no script can.");

const line = (most: number) => text(most).regex(/^[^\r\n]*$/, "Keep this to one line.");

const pattern = line(200)
  .regex(/^!?\/*[^!/]/, "A pattern needs a name.")
  .refine((value) => !value.includes("**"), "Leave out `**`: a pattern already matches at any depth.")
  .refine((value) => !value.includes("\\"), "Write `/` between folders, on Windows too.")
  .refine((value) => !/\{.*,.*\}/.test(value), "Braces are not expanded. Give each name a line of its own.")
  .refine((value) => !/(^|[!/])\.\.?(\/|$)/.test(value), "Write the path without `./` or `../`.");

const notify = z.object({
  id: z.literal("notify"),
  when: z
    .array(z.enum(WAITS))
    .min(1, "Choose at least one.")
    .max(WAITS.length)
    .default([...WAITS]),
  via: z.enum(["desktop", "terminal"]).default("desktop"),
  title: line(100).min(1, "Give the notification a title.").default("Claude Code"),
  sound: z.boolean().default(true),
});

const protectFiles = z.object({
  id: z.literal("protect-files"),
  patterns: z
    .array(pattern)
    .max(100, "Keep this to 100 patterns.")
    .refine((all) => all.some((one) => !one.startsWith("!")), "Name at least one file to protect.")
    .default([".env", ".env.*", "!.env.example"]),
  reason: text(1000)
    .min(1, "Give a reason, so that Claude does not look for another way.")
    .default("It holds secrets. Do not change it in any other way: ask me to make the change."),
});

const restoreRules = z
  .object({
    id: z.literal("restore-rules"),
    rules: text(4000).default(""),
    file: line(500).default(""),
  })
  .refine(({ rules, file }) => rules !== "" || file !== "", {
    path: ["rules"],
    error: "Write your rules, or name a file that holds them.",
  });

const handover = z.object({
  id: z.literal("handover"),
  file: line(500).min(1, "Name the file.").default("HANDOVER.md"),
  when: z
    .array(z.enum(STARTS))
    .min(1, "Choose at least one.")
    .max(STARTS.length)
    .default(["startup", "clear"]),
  introduction: text(1000).default("The last session left this handover. Continue from it."),
});

/** A recipe with its options. */
export const recipe = z.discriminatedUnion("id", [notify, protectFiles, restoreRules, handover]);

export const recipeIntent = z.object({
  kind: z.literal("recipe"),
  scope: z.enum(["user", "project", "local"]),
  recipe,
});

export type Recipe = z.output<typeof recipe>;
export type RecipeId = Recipe["id"];
export type RecipeOf<Id extends RecipeId> = Extract<Recipe, { id: Id }>;
export type RecipeIntent = z.output<typeof recipeIntent>;

export const RECIPE_DEFAULTS: { [Id in RecipeId]: RecipeOf<Id> } = {
  notify: notify.parse({ id: "notify" }),
  "protect-files": protectFiles.parse({ id: "protect-files" }),
  "restore-rules": { id: "restore-rules", rules: "", file: "" },
  handover: handover.parse({ id: "handover" }),
};

interface RecipeFacts {
  label: string;
  summary: string;
  event: string;
  /** The scope that suits most people. */
  scope: RecipeIntent["scope"];
  limits: string[];
}

export const RECIPES: Record<RecipeId, RecipeFacts> = {
  notify: {
    label: "Notify me",
    summary: "A notification when Claude waits for you",
    event: "Notification",
    scope: "user",
    limits: [
      "A desktop notification needs `osascript` on macOS, `notify-send` on Linux, and Git Bash on Windows. Where it cannot be shown, as over SSH, the terminal is asked to show one.",
      "On macOS, Script Editor must be allowed to send notifications.",
    ],
  },
  "protect-files": {
    label: "Protect files",
    summary: "Stops edits to .env and other files, and says why",
    event: "PreToolUse",
    scope: "project",
    limits: [
      "It stops Edit, Write, MultiEdit and NotebookEdit only. A Bash command such as `echo > .env`, or an MCP tool, can still change the file.",
      "It does not stop reading. For that, add `Read(.env)` to `permissions.deny`.",
      "It guards against mistakes and is no sandbox: its own script and the settings can be edited, unless you list `.claude` too.",
    ],
  },
  "restore-rules": {
    label: "Restore rules",
    summary: "Puts your rules back after compaction",
    event: "SessionStart",
    scope: "project",
    limits: [
      "It speaks only after compaction. Rules for the start of a session belong in `CLAUDE.md`.",
      "A long file is cut, and Claude is told where to read the rest.",
    ],
  },
  handover: {
    label: "Read handover",
    summary: "Gives Claude a handover file at session start",
    event: "SessionStart",
    scope: "project",
    limits: [
      "It reads the file and never writes it: ask Claude to do that before you stop. While the file is missing or empty, it says nothing.",
      "A long file is cut, and Claude is told where to read the rest.",
    ],
  },
};

export interface AddedRecipe {
  scope: RecipeIntent["scope"];
  /** Its hook's id. */
  hook: string;
  /** Null where its options cannot be read back. */
  recipe: Recipe | null;
}
