import { createLoader, createSerializer, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { SKILL_FILTER_IDS } from "@/lib/skills";

export const skillParams = {
  agent: parseAsString,
  q: parseAsString.withDefault(""),
  filter: parseAsStringLiteral(SKILL_FILTER_IDS).withDefault("all"),
  source: parseAsString,
  /** The id of the skill that is open. The list's own parameters stay, for the way back. */
  skill: parseAsString,
};

export const loadSkills = createLoader(skillParams);

export const skillsUrl = createSerializer(skillParams);
