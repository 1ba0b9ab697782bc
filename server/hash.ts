import { createHash } from "node:crypto";

/** SHA-256 in hex, or its first digits. Ids and the names of stored files are made of it, so it must not change. */
export function hashOf(text: string, digits?: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, digits);
}
