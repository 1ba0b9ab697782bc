import * as z from "zod";
import { touchUp } from "@/server/changes/touch-up";
import { readJson } from "@/server/files";

/** What an install found in the config. It lies beside the plugin, so uninstalling needs no change history. */
const receipt = z.object({
  /** The dotted keys of the containers that were there already. */
  found: z.array(z.string()),
  wasAllowed: z.boolean(),
  /** By file: removing a key cannot know how the brackets around it were spaced. */
  touchUps: z.record(z.string(), touchUp),
});

export type Receipt = z.infer<typeof receipt>;

/** Without one, every container that uninstalling leaves empty is removed. */
export function readReceipt(file: string): Receipt {
  return receipt.safeParse(readJson(file)).data ?? { found: [], wasAllowed: false, touchUps: {} };
}
