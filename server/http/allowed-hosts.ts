import { refuse } from "@/server/errors";

const HOST = /^([a-z\d_-]+(\.[a-z\d_-]+)*|\[[a-f\d:]+\])(:\d{1,5})?$/;

/** The names under which a reverse proxy may present the console. Each given text may list several. */
export function parseAllowedHosts(given: (string | undefined)[]): string[] {
  const names = given.flatMap((text) => text?.toLowerCase().split(/[\s,]+/) ?? []).filter(Boolean);
  const bad = names.find((name) => !HOST.test(name));
  if (bad)
    refuse(
      `\`${bad}\` cannot be an allowed host. Give a name such as \`hooks.example.com\`, with no scheme, path or wildcard.`,
    );
  // A browser leaves the usual port out of its Host header.
  return [...new Set(names.map((name) => name.replace(/:443$/, "")))];
}

/** A name without a port stands for all its ports. */
export function isAllowed(allowed: string[], header: string): boolean {
  const host = header.toLowerCase();
  return allowed.includes(host) || allowed.includes(host.replace(/:\d{1,5}$/, ""));
}
