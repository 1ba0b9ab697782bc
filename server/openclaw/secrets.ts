import { MASK } from "@/lib/settings";
import { gatewayAddress } from "./address";
import type { Config } from "./config/read";

export type Mask = (text: string) => string;

const SECRET_NAME =
  /token|secret|passw|credential|webhook|authorization|(api|private|access|signing)[_-]?key|(^|_)key$/i;
/** Shorter values, such as `true` or `en`, are too common in ordinary text to hide. */
const MIN_LENGTH = 8;
const MIN_CREDENTIAL_LENGTH = 4;

function secretsIn(value: unknown, isSecret = false): string[] {
  if (typeof value === "string") return isSecret ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    secretsIn(
      member,
      key === "env" || SECRET_NAME.test(key) || (isSecret && !["source", "provider", "id"].includes(key)),
    ),
  );
}

/** Hides the gateway's credentials and every env value that the install defines, wherever they turn up. */
export function maskFor(config: Config): Mask {
  const { token, password } = gatewayAddress(config);
  const referenced = new Set(config.references.map(({ name }) => name));
  const variables = config.definitions.filter(
    ({ source, name }) =>
      source !== "process" || SECRET_NAME.test(name) || (referenced.has(name) && name !== "HOME"),
  );
  const values = [...variables.map(({ value }) => value), ...secretsIn(config.settings)]
    .flatMap((value) => value.split("\n"))
    .map((value) => value.trim())
    .filter((value) => value.length >= MIN_LENGTH && !value.startsWith("${"));
  const credentials = [token ?? "", password ?? ""].filter((value) => value.length >= MIN_CREDENTIAL_LENGTH);

  const longestFirst = [...new Set([...values, ...credentials])].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}
