// What counts as a secret. The console masks by the same rule.
import { inspect } from "node:util";

export const SECRET_NAME =
  /token|secret|passw|credential|webhook|authorization|(api|private|access|signing)[_-]?key|(^|_)key$|pw$|(?<!by|com)pass$/i;
/** Shorter values, such as `true` or `en`, are too common in ordinary text to hide. */
const MIN_LENGTH = 8;
const MIN_CREDENTIAL_LENGTH = 4;

export function secretsIn(value: unknown, isSecret = false): string[] {
  if (typeof value === "string") return isSecret ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    secretsIn(
      member,
      key === "env" || SECRET_NAME.test(key) || (isSecret && !["source", "provider", "id"].includes(key)),
    ),
  );
}

/** What to hide, longest first. `credentials` are the gateway's own, which are hidden even when short. */
export function worthHiding(values: string[], credentials: string[]): string[] {
  const lines = values
    .flatMap((value) => value.split("\n"))
    .map((value) => value.trim())
    .filter((value) => value.length >= MIN_LENGTH && !value.startsWith("${"));
  const own = credentials.filter((value) => value.length >= MIN_CREDENTIAL_LENGTH);
  return [...new Set([...lines, ...own])].sort((a, b) => b.length - a.length);
}

/** The secret as a URL, JSON and `console.log` spell it. A failed request quotes one or another. */
export function spellingsOf(secret: string): string[] {
  const quoted = [JSON.stringify(secret), inspect(secret)].map((text) => text.slice(1, -1));
  return [secret, encodeURIComponent(Buffer.from(secret).toString()), ...quoted];
}
