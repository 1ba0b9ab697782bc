import { isSecretKey, maskShapes, type Mask } from "@/server/changes/redact/rules";
import type { Variables } from "@/server/host";
import { maskOfValues, spellingsOf, worthHiding } from "@/server/mask";
import { memoize } from "@/server/memo";
import { isFields, isList } from "./read/values";

/** Values that turn up in commands and messages, and that a reader needs to see there. */
const HARMLESS_NAME =
  /(^|_)(PATH|DIR|ROOT|HOME|FILE|SHELL|MODEL|REGION|LANG|TZ|ENV|MS|TOKENS|EDITOR)$|^(content-type|accept|user-agent)$/i;
/** As in `Bearer $TOKEN`, which names a secret and holds none. */
const REFERENCE = /^(\w+ )?\$\{?\w+\}?$/;
/** A flag, variable, header or JSON key in a command, with a value that is no variable or path. */
const NAMED_VALUE =
  /(?<![\w-])(--[\w-]+ |[\w-]+(?:=|(?:\\?["'])?: ?)) *(?:\\?["'])?(?:(?:Bearer|Basic|token) )?(?![/~.-])((?:[^\s"'`$;&|\\]|\\(?!["']))+)/g;

/** Telegram's stands in the path of a URL, and need not look random. */
const BOT_TOKEN = /(?<=\/bot)\d+:[\w-]{30,}/g;

const secretsInCommand = (command: string) => [
  ...[...command.matchAll(NAMED_VALUE)].flatMap(([, name = "", value = ""]) =>
    isSecretKey(name.replace(/\W+$/, "")) ? [value] : [],
  ),
  ...(command.match(BOT_TOKEN) ?? []),
];

function secretsIn(value: unknown, key = "", parent = ""): string[] {
  if (isList(value)) {
    const keyOf = (before: unknown) =>
      typeof before === "string" && /^--[\w-]+$/.test(before) ? before : key;
    return value.flatMap((item, index) => secretsIn(item, keyOf(value[index - 1]), parent));
  }
  if (isFields(value)) return Object.entries(value).flatMap(([name, member]) => secretsIn(member, name, key));
  if (typeof value !== "string" || REFERENCE.test(value)) return [];
  if (["command", "args", "url"].includes(key)) return secretsInCommand(value);
  const isSecret = ["env", "headers"].includes(parent)
    ? !HARMLESS_NAME.test(key)
    : isSecretKey(key) && !key.endsWith("Helper");
  return isSecret ? [value, value.replace(/^(Bearer|Basic|token) +/i, "")] : [];
}

const secretsByDocument = new WeakMap<object, string[]>();

/** A file that has not changed is read as the same object. */
function secretsOf(document: unknown): string[] {
  if (!isFields(document)) return secretsIn(document);
  const secrets = secretsByDocument.get(document) ?? secretsIn(document);
  secretsByDocument.set(document, secrets);
  return secrets;
}

/** The same secrets give the same function, so that what was worked out with it can be kept. */
const maskOf = memoize(4, (listed): Mask => {
  const values = JSON.parse(listed) as string[];
  const maskKnown = maskOfValues(worthHiding(values.flatMap(spellingsOf), []));
  return (text) => maskShapes(maskKnown(text));
});

/** `documents` are settings and handlers. Hooks inherit `env`, so its secrets can turn up in what they print. */
export function maskFor(documents: unknown[], env: Variables): Mask {
  const inherited = Object.entries(env).flatMap(([name, value]) =>
    value && name !== "PWD" && isSecretKey(name) ? [value] : [],
  );
  return maskOf(JSON.stringify(worthHiding([...documents.flatMap(secretsOf), ...inherited], [])));
}
