import { createHash } from "node:crypto";
import type { ChangePreview } from "@/lib/change";
import type { FileEdit } from "./write";

/** The exact edits behind a preview. They hold whole files, secrets included, and never leave the server. */
export interface ChangePlan {
  preview: ChangePreview;
  edits: FileEdit[];
}

export function changePlan(edits: FileEdit[], details: Omit<ChangePreview, "id">): ChangePlan {
  const id = createHash("sha256")
    .update(JSON.stringify([edits, details.starts, details.stops]))
    .digest("hex");
  return { edits, preview: { id, ...details } };
}

export function affectsOthers({ starts, stops }: ChangePreview): boolean {
  return starts.length + stops.length > 0;
}
