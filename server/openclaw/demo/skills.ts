import * as z from "zod";
import type { Install } from "../install";
import { readCatalog } from "../skills/catalog";
import { statusByFiles } from "../skills/status";
import { chooseAgent } from "../survey";

const asked = z.object({ agentId: z.string().optional() });

/** The reply to `skills.status` of a gateway that agrees with the files. */
export function sampleSkills(install: Install, params: object) {
  const catalog = readCatalog(install, chooseAgent(install, asked.parse(params).agentId));
  return { skills: [...catalog.winners.values()].map((folder) => statusByFiles(catalog, folder)) };
}
