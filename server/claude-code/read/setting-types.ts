import { code } from "@/server/wording";
import type { Flaw } from "../model";
import { kindOf, KINDS, type Fields, type Kind } from "./values";

const TYPES: Record<string, Kind> = {
  model: "string",
  disableAllHooks: "boolean",
  env: "object",
  permissions: "object",
};

export function mistypedSettings(settings: Fields): Flaw[] {
  return Object.entries(TYPES)
    .filter(([key, kind]) => key in settings && kindOf(settings[key]) !== kind)
    .map(([key, kind]) => ({
      cause: "mistyped-setting",
      jsonPath: [key],
      message: `${code(key)} must be ${KINDS[kind]}.`,
    }));
}
