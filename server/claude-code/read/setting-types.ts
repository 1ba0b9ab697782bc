import * as z from "zod";
import { code, codeList } from "@/server/wording";
import type { Flaw } from "../model";
import * as table from "./setting-table";
import { fieldsIn, type Fields } from "./values";

type Rule = [keys: string[], expected: string, schema: z.ZodType];

const FLAG = "`true` or `false`, without quotes";
const texts = z.array(z.string());
const object = z.looseObject({});

const RULES: Rule[] = [
  [table.FLAGS, FLAG, z.boolean()],
  [table.FLAGS_OR_NULL, FLAG, z.boolean().nullable()],
  [table.TEXTS, "text", z.string()],
  [table.LISTS_OF_TEXTS, "a list of texts", texts],
  [table.ONE_OR_MORE_TEXTS, "a list of texts", texts.or(z.string())],
  [table.LISTS, "a list", z.array(z.unknown())],
  [table.OBJECTS, "an object", object],
  ...Object.entries(table.CHOICES).map(([key, values]): Rule => [
    [key],
    codeList(values, "or"),
    z.enum(values),
  ]),
  [
    ["cleanupPeriodDays", "skillListingMaxDescChars", "totalTokensReminderBudget"],
    "a whole number above 0",
    z.int().positive(),
  ],
  [["desktopSessionCleanupPeriodDays", "statusLine.padding"], "a number", z.number()],
  [["allowedChannelPlugins", "sshConfigs"], "a list of objects", z.array(object)],
  [["skillListingBudgetFraction"], "a number above 0, up to 1", z.number().positive().max(1)],
  [["feedbackSurveyRate"], "a number from 0 to 1", z.number().min(0).max(1)],
  [
    ["statusLine", "fileSuggestion"],
    'an object with `"type": "command"` and a `command`',
    z.object({ type: z.literal("command"), command: z.string() }),
  ],
  [["spinnerVerbs"], "an object with `mode` and `verbs`", z.object({ mode: z.string(), verbs: texts })],
  [["attribution"], "an object, or `false`", object.or(z.boolean())],
  [
    ["enabledPlugins"],
    "an object with `true` or `false` for each plugin",
    z.record(z.string(), z.boolean().or(texts)),
  ],
  [["disableAutoMode"], "`disable`", z.literal("disable").nullable()],
  [["feedbackDrafts"], "`notify`, `quiet` or `off`", z.enum(["notify", "quiet", "off"]).nullable()],
];

/** Dotted where a setting is inside another. */
export const CHECKED_SETTINGS = RULES.flatMap(([keys]) => keys);

/** Looks no deeper than these rules do, so Claude Code can refuse a file that passes. */
export function mistypedSettings(settings: Fields): Flaw[] {
  return RULES.flatMap(([keys, expected, schema]) =>
    keys.flatMap((key): Flaw[] => {
      const jsonPath = key.split(".");
      const value = jsonPath.reduce<unknown>((parent, step) => fieldsIn(parent)[step], settings);
      if (value === undefined || schema.safeParse(value).success) return [];
      return [{ cause: "mistyped-setting", jsonPath, message: `${code(key)} must be ${expected}.` }];
    }),
  );
}
