import { MASK } from "@/lib/settings";
import { holdsSecrets, maskLines, maskShapes } from "./rules";

/** A key ahead of its value, or a flag in a list of arguments. */
const KEY = /(?<![\w.-])([\w.-]+(?=["']?[ \t]*[:=])|--[\w-]+(?=["'],))["']?[ \t]*[:=,][ \t]*/g;
const STRING = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g;

function bracketsOpenedBy(code: string): number {
  const bare = code.replace(STRING, "");
  return bare.split(/[[{]/).length - bare.split(/[\]}]/).length;
}

/**
 * Masks the lines of one run of comments, given in order and without their markers. They may be config that
 * was commented out, so what follows a secret's key is masked up to its closing bracket.
 */
export function commentMasker(): (line: string) => string {
  let [depth, isValueDue, isInKey] = [0, false, false];
  return (line) => {
    if (!line.trim()) return line;
    const isHidden = depth > 0 || isValueDue || isInKey || line.includes("-----BEGIN");
    const key = isHidden
      ? undefined
      : [...line.matchAll(KEY)].find(([, name = ""]) => name.split(".").some(holdsSecrets));
    if (!isHidden && !key) return maskShapes(line);

    const start = key ? key.index + key[0].length : 0;
    const value = line.slice(start);
    depth = Math.max(0, depth + bracketsOpenedBy(value));
    isValueDue = /^\s*$|[:\\]\s*$/.test(value);
    isInKey = (isInKey || value.includes("-----BEGIN")) && !value.includes("-----END");
    return key ? maskShapes(line.slice(0, start)) + (value && MASK) : maskLines(line);
  };
}
