import { parse, type SyntaxNode, type Word, type WordPart } from "unbash";

/** Claude Code looks through these at the command that they start. The patterns match the wrapper's own arguments. */
const WRAPPERS = new Map([
  ["timeout", /^[\d.]+[smhd]?$/],
  ["env", /^\w+=/],
  ["sudo", null],
  ["xargs", null],
  ["nohup", null],
]);

/** With these, or with a wrapper's options, it is not known where Claude Code takes the command to begin. */
const OTHER_WRAPPERS = "nice stdbuf command builtin exec doas watch setsid ionice flock time noglob".split(
  " ",
);

const MAX_COMMAND_LENGTH = 10_000;

/** The words of one simple command, or null for a part that only running it would settle. */
type Piece = string[] | null;

function isFixed(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isFixed);
  return ["Literal", "SingleQuoted", "Glob"].includes(part.type);
}

const isPlain = (word: Word | undefined) => word?.parts?.every(isFixed) ?? true;

function piecesOf(node: SyntaxNode): Piece[] {
  switch (node.type) {
    case "Script":
    case "CompoundList":
    case "AndOr":
    case "Pipeline":
      return node.commands.flatMap(piecesOf);
    case "Statement":
      return piecesOf(node.command);
    case "Subshell":
      return piecesOf(node.body);
    case "If":
      return [node.clause, node.then, ...node.elif, ...(node.else ? [node.else] : [])].flatMap(piecesOf);
    case "Elif":
      return [node.clause, node.then].flatMap(piecesOf);
    case "Command": {
      const words = [...(node.name ? [node.name] : []), ...node.args];
      const isSettled = [...node.prefix, ...words, ...node.redirects].every((part) => {
        if (part.type === "Word") return isPlain(part);
        if (part.type === "Redirect") return isPlain(part.target);
        return part.type === "Assignment" && part.value.type === "Word" && isPlain(part.value);
      });
      const texts = words.map((word) => (word.type === "Word" ? word.value : word.text));
      return isSettled ? [texts] : [texts, null];
    }
    default:
      return [null];
  }
}

/** The command, and each one inside its wrappers. */
function unwrapped(words: string[]): string[][] {
  const [name = "", ...rest] = words;
  const own = WRAPPERS.get(name);
  if (own === undefined) return [words];
  const start = rest.findIndex((word) => !own?.test(word));
  return start < 0 ? [words] : [words, ...unwrapped(rest.slice(start))];
}

/** `*` stands for any text. Done by hand, since a regular expression would backtrack on many of them. */
function fitsWildcards(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

function fits(pattern: string, words: string[]): boolean {
  const spaced = pattern.replace(/:\*$/, " *");
  const text = words.join(" ");
  // `git *` takes in a bare `git` too.
  return fitsWildcards(spaced, text) || (/^[^*]* \*$/.test(spaced) && text === spaced.slice(0, -2));
}

/** Whether any command of the line fits the pattern. Null where that cannot be told. */
export function shellRuleFits(pattern: string, line: string): boolean | null {
  if (line.length > MAX_COMMAND_LENGTH || pattern.includes("\\")) return null;
  const script = parse(line);
  if (script.errors?.length) return null;
  const pieces = piecesOf(script);
  const commands = pieces.flatMap((words) => (words ? unwrapped(words) : []));
  if (commands.some((words) => fits(pattern, words))) return true;
  const mayHideIt = (words: string[]) =>
    (OTHER_WRAPPERS.includes(words[0] ?? "") || words[0]?.startsWith("-")) &&
    words.some((_, start) => fits(pattern, words.slice(start)));
  return pieces.includes(null) || commands.some(mayHideIt) ? null : false;
}
