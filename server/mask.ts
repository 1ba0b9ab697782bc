import { MASK } from "@/lib/settings";

// Shared code reaches the rule through here. It lives with the recorder, which can import nothing.
export { SECRET_NAME, secretsIn, spellingsOf, worthHiding } from "@/recorder/openclaw/secret-rule";

export { HIDDEN_TEXT } from "@/recorder/openclaw/format";
export { quoteHider } from "@/recorder/openclaw/quotes";

export type Mask = (text: string) => string;

export function maskOfValues(longestFirst: string[]): Mask {
  return (text) => longestFirst.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}
