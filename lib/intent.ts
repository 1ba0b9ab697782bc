import * as z from "zod";
import { claudeCodeIntents, type ClaudeCodeKind } from "./claude-code/intents";
import { fileDrafts } from "./editor";
import { newHook } from "./new-hook";
import { VARIABLE_NAME } from "./settings";

const name = z.string().min(1).max(1000);
const agent = z.string().max(200).optional();

/** The hook's own entry, the state folder's `.env`, or the config's `env.vars`. */
export const variablePlace = z.enum(["entry", "dotenv", "vars"]);

const variableEdit = z.object({
  name: z
    .string()
    .max(200)
    .regex(VARIABLE_NAME, "A variable's name has only letters, digits and `_`, and starts with no digit."),
  place: variablePlace,
  /** Null removes it. */
  value: z.string().max(65_536).nullable(),
});

const hookSettings = z.object({
  kind: z.literal("settings"),
  id: name,
  agent,
  /** Options that are in neither stay as they are. */
  set: z.record(name, z.json()).default({}),
  remove: z.array(name).max(1000).default([]),
  variables: z.array(variableEdit).max(500).default([]),
  /** The new text of BOOT.md, by agent. */
  bootFiles: z.record(name, z.string().max(256 * 1024)).default({}),
});

/** What a user asks for. The server works out the edits, from the files as they are at that moment. */
export const intent = z.discriminatedUnion("kind", [
  hookSettings,
  z.object({ kind: z.literal("switch"), ids: z.array(name).min(1).max(5000), on: z.boolean(), agent }),
  z.object({
    kind: z.literal("all-hooks"),
    master: z.boolean().optional(),
    extraDirs: z.array(name).max(100).optional(),
  }),
  /** Puts exactly these under `metadata.openclaw.events`, taking them from wherever they stood. */
  z.object({ kind: z.literal("events"), id: name, agent, events: z.array(name).min(1).max(100) }),
  z.object({ kind: z.literal("os"), id: name, agent, os: z.array(name).min(1).max(20) }),
  z.object({ kind: z.literal("module-type"), id: name, agent }),
  /** With no `to`, the entry is dropped. */
  z.object({ kind: z.literal("move-entry"), from: z.string().max(1000), to: name.optional() }),
  /** Installing again brings the recorder up to date. A choice that is left out stays as it is. */
  z.object({
    kind: z.literal("recorder"),
    installed: z.boolean(),
    recordText: z.boolean().optional(),
    traceTyped: z.boolean().optional(),
  }),
  z.object({ kind: z.literal("plugin"), id: name, on: z.boolean() }),
  newHook.extend({ kind: z.literal("new-hook") }),
  /** A bundled or plugin hook, into the managed folder, where it overrides the original. */
  z.object({ kind: z.literal("copy-hook"), id: name, agent }),
  z.object({ kind: z.literal("delete-hook"), id: name, agent }),
  z.object({ kind: z.literal("edit-files"), id: name, agent, files: fileDrafts }),
  /** The two halves of a pack's install or update, before and after OpenClaw's own command. */
  z.object({
    kind: z.literal("pack-hold"),
    id: name,
    hooks: z.array(z.object({ name, key: name })).max(1000),
  }),
  z.object({
    kind: z.literal("pack-settle"),
    id: name,
    verb: z.enum(["install", "update"]),
    /** The keys of the hooks that are new. */
    start: z.array(name).max(1000),
    replaced: z.boolean(),
  }),
  z.object({ kind: z.literal("pack-remove"), id: name }),
  z.object({ kind: z.literal("skill-switch"), id: name, agent, on: z.boolean() }),
  z.object({
    kind: z.literal("skill-settings"),
    id: name,
    agent,
    variables: z.array(variableEdit).max(500).default([]),
    /** Null removes it. Left out, it stays as it is. */
    apiKey: z.string().min(1).max(65_536).nullable().optional(),
  }),
  /** A hook that lies inside a skill, into the managed folder, where OpenClaw finds it. */
  z.object({ kind: z.literal("skill-hook"), dir: z.string().max(4096), agent }),
  z.object({ kind: z.literal("undo"), change: z.number().int().positive() }),
  ...claudeCodeIntents,
]);

export type Intent = z.input<typeof intent>;
export type CheckedIntent = z.output<typeof intent>;
export type IntentOf<Kind extends Intent["kind"]> = Extract<CheckedIntent, { kind: Kind }>;
export type OpenClawKind = Exclude<Intent["kind"], ClaudeCodeKind>;
export type VariablePlace = z.infer<typeof variablePlace>;
export type VariableEdit = z.infer<typeof variableEdit>;
