import { parseAsString, parseAsStringLiteral } from "nuqs/server";
import { TEMPLATE_IDS } from "@/lib/templates";

export const newHookParams = {
  template: parseAsStringLiteral(TEMPLATE_IDS).withDefault("blank"),
  /** Whose workspace the hook goes in. With none, it goes in the managed folder. */
  workspace: parseAsString,
};
