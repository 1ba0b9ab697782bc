import { nearest } from "@/server/wording";
import type { Followed } from "../releases/followed";
import { NEWEST } from "../releases/rules";
import type { Settings } from "./schema";
import { lookUp } from "./tree";

export interface UnknownKey {
  path: string[];
  /** The known key that it is probably a slip for. */
  meant?: string;
  /** A later release has it, so there is nothing to migrate it to. */
  isLater: boolean;
}

/** The paths that a dotted pattern matches in a value, where `*` is any name. */
function present(value: unknown, [key, ...below]: string[]): string[][] {
  if (key === undefined) return value === undefined ? [] : [[]];
  const names = key === "*" ? Object.keys(value ?? {}) : [key];
  return names.flatMap((name) => present(lookUp(value, [name]), below).map((path) => [name, ...path]));
}

/** The keys that the followed rules reject, unless they are older ones that the gateway can migrate. */
export function unknownKeys(settings: Settings, { rules }: Pick<Followed, "rules">): UnknownKey[] {
  const unknownIn = (parent: string[], section: object, kind: "topLevelKeys" | "hooksKeys") =>
    Object.keys(section)
      .filter((key) => !rules[kind].includes(key))
      .map((key) => ({
        path: [...parent, key],
        meant: nearest(key, rules[kind]),
        isLater: NEWEST[kind].includes(key),
      }));
  return [
    ...unknownIn([], settings, "topLevelKeys"),
    ...unknownIn(["hooks"], settings.hooks ?? {}, "hooksKeys"),
    ...rules.laterKeys
      .flatMap((pattern) => present(settings, pattern.split(".")))
      .map((path) => ({ path, isLater: true })),
  ];
}
