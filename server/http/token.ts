import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { errnoOf } from "@/server/errors";
import { readText } from "@/server/files";

/** A crash can leave a file full of zero bytes, which anyone could guess. */
const DAMAGED = /[\p{Cc}\uFFFD]/u;

/** The token is kept between runs, so that open tabs stay signed in when the console restarts. */
export function signInToken(dataDir: string, fixed: string | undefined): string {
  if (fixed) return fixed;
  const file = path.join(dataDir, "token");
  const kept = readText(file)?.trim();
  if (kept && !DAMAGED.test(kept)) return kept;

  const token = randomBytes(24).toString("base64url");
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    writeFileSync(file, `${token}\n`, { mode: 0o600 });
  } catch (cause) {
    console.error(
      `The data folder ${dataDir} cannot be written (${String(errnoOf(cause))}), so this sign-in link lasts ` +
        "for this run only. Put that right, or choose another folder with HOOKSCOPE_HOME.",
    );
  }
  return token;
}
