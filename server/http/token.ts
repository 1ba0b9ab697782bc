import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { errnoOf, Failure } from "@/server/errors";
import { readText } from "@/server/files";

/** The token is kept between runs, so that open tabs stay signed in when the console restarts. */
export function signInToken(dataDir: string, fixed: string | undefined): string {
  if (fixed) return fixed;
  const file = path.join(dataDir, "token");
  const kept = readText(file)?.trim();
  if (kept) return kept;

  const token = randomBytes(24).toString("base64url");
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    writeFileSync(file, `${token}\n`, { mode: 0o600 });
  } catch (cause) {
    const message = `The data folder ${dataDir} cannot be written (${String(errnoOf(cause))}). Choose another with HOOKSCOPE_HOME.`;
    throw new Failure("io", message, { cause });
  }
  return token;
}
