import { MASK, type Json } from "@/lib/settings";
import { mapLines } from "../lines";

export type Mask = (text: string) => string;

const SECRET_WORD =
  /(token|secrets?|passw(or)?ds?|passphrase|credentials?|webhooks?|authorization|cookies?)\d*( |$)|\b(auth|bearer|dsn|jwt|pass|pw|pwd|psw|pswd|psk|pin|passcode|creds?|otp|totp|salt|mnemonic)\d*\b/;
const SECRET_PAIR =
  /(^|api|access|app|auth|bot|client|encrypt|encryption|license|master|private|refresh|secret|service|signing|ssh|subscription) ?(keys?|tokens)\d*( |$)|connection string|service account/;
/** `tokenLimit` counts tokens and holds none. */
const MEASURE = / (budget|count|length|limit|ms|seconds|ttl)$/;
const VARIABLE_MAPS = new Set(["env", "vars", "headers"]);

const REFERENCE = /^\$\{[A-Z_][A-Z0-9_]*\}$/;
const URL = /\b[a-z][a-z0-9+.-]{0,30}:\/\/[^\s"'`<>]+/gi;
const WORD = /[\w+=-]{16,}(\.[\w+=-]{6,})*/g;
const TOKEN_PREFIX =
  /^(sk-|[spr]k_(live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|AKIA|AIza|eyJ|hf_|npm_|whsec_)/;
const AUTH_SCHEME = /\b(Bearer|Basic) +(?=[\w.~+/-]*[\dA-Z=])[\w.~+/=-]{8,}/g;
const ARGUMENT = /(?<![\w-])(--[\w-]+ +(?!-)|[\w-]+=)("[^"]*"|'[^']*'|\S+)/g;
const USER_AND_PASSWORD = /((?:^|\s)(?:-u|--user)[ =]["']?[^\s:]+:)\S+/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[^]*/;

export function isSecretKey(key: string): boolean {
  const words = key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .toLowerCase();
  return (
    !MEASURE.test(words) &&
    (SECRET_WORD.test(words) || SECRET_PAIR.test(words) || /^[A-Z\d_]+_KEY$/.test(key))
  );
}

export const holdsSecrets = (key: string) => VARIABLE_MAPS.has(key) || isSecretKey(key);

/** Whether all that is inside the object or list at this path is secret. An entry's name says nothing of that. */
export function isSecretScope(path: string[]): boolean {
  return path.some((key, index) => path[index - 1] !== "entries" && holdsSecrets(key));
}

/** In a list of arguments, the flag ahead of an item is its key. */
export function itemPath(path: string[], previous: Json | undefined): string[] {
  return typeof previous === "string" && /^--[\w-]+$/.test(previous) ? [...path, previous] : path;
}

function isTokenShaped(word: string): boolean {
  if (TOKEN_PREFIX.test(word) || /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(word)) return true;
  // Names, dates and model ids have short parts, or change between letters and digits only once or twice.
  const changesIn = (part: string) => part.match(/[a-z]\d|\d[a-zA-Z]|[a-z][A-Z]{2}/g)?.length ?? 0;
  return word.split(/[_.-]/).some((part) => part.length >= 16 && changesIn(part) >= 3);
}

/** Masks what looks like a secret whatever its key is. */
export function maskShapes(text: string): string {
  return text
    .replace(PRIVATE_KEY, MASK)
    .replace(URL, (url) => (/\/\/[^/]*@|\?.|#[^#]*=|\/(webhooks?|services)\/./.test(url) ? MASK : url))
    .replace(ARGUMENT, (whole, name: string) => (isSecretKey(name) ? name + MASK : whole))
    .replace(USER_AND_PASSWORD, `$1${MASK}`)
    .replace(AUTH_SCHEME, `$1 ${MASK}`)
    .replace(WORD, (word) => (isTokenShaped(word) ? MASK : word));
}

/** Masks each line whole, past its indentation. */
export function maskLines(text: string): string {
  return mapLines(text, (line) => line.replace(/\S[^]*/, MASK));
}

export function isSecretLeaf(value: string | number, path: string[]): boolean {
  const key = path.at(-1) ?? "";
  if (typeof value === "number") return isSecretKey(key) || VARIABLE_MAPS.has(path.at(-2) ?? "");
  return value !== "" && !REFERENCE.test(value) && (holdsSecrets(key) || isSecretScope(path));
}

export function redactLeaf(value: string | number, path: string[], mask: Mask): string | number {
  if (isSecretLeaf(value, path)) return MASK;
  // Known secrets go first, since they would no longer be found once a part of them is masked.
  return typeof value === "number" || REFERENCE.test(value) ? value : maskShapes(mask(value));
}

/** `path` is where the value stands in the config. */
export function redactValue(value: Json, path: string[], mask: Mask): Json {
  if (value === null || typeof value === "boolean") return value;
  if (typeof value !== "object") return redactLeaf(value, path, mask);
  if (Array.isArray(value))
    return value.map((item, index) => redactValue(item, itemPath(path, value[index - 1]), mask));
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, redactValue(member, [...path, key], mask)]),
  );
}
