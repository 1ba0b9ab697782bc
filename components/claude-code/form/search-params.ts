import { parseAsString, parseAsStringLiteral } from "nuqs/server";
import { RECIPE_IDS } from "@/lib/claude-code/recipes";

const STARTING_POINTS = [...RECIPE_IDS, "scratch"] as const;
export type StartingPoint = (typeof STARTING_POINTS)[number];

export const newHookParams = {
  from: parseAsStringLiteral(STARTING_POINTS),
  /** What a hook from scratch listens to at first. */
  event: parseAsString,
};
