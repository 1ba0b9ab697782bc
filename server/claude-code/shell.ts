import { forEachChild, parse, type Command, type SyntaxNode, type Word, type WordPart } from "unbash";

/** A stretch of the parsed text. */
export interface Span {
  pos: number;
  end: number;
}

export interface Call extends Span {
  /** The program, then its arguments. */
  words: Word[];
  /** It runs only if something before it succeeds, or its failure is caught. */
  conditional: boolean;
}

export interface Expansion extends Span {
  name: string;
  /** It stands where the shell splits its value at spaces. */
  splits: boolean;
  /** As in `${NAME:-other}`: the author allows for its being unset. */
  hasFallback: boolean;
}

export interface Shell {
  calls: Call[];
  expansions: Expansion[];
  /** The variables and functions that the text itself defines. */
  defined: Set<string>;
  /** What bash has and a plain `sh` lacks. */
  bashisms: string[];
  error: string | null;
}

const SETTERS = ["read", "export", "local", "declare", "readonly", "mapfile"];

export const isShell = (program: string) => /(^|\/)(ba|da|z|k)?sh$/.test(program);

function bashismOf(node: SyntaxNode): string | undefined {
  if (node.type === "TestCommand") return "[[ … ]]";
  if (node.type === "HereString") return "<<<";
  if (node.type === "ProcessSubstitution") return `${node.operator}(…)`;
  if (node.type === "ArrayValue") return "=(…)";
  if (node.type === "Command" && node.name?.value === "source") return "source";
  return undefined;
}

const wordsOf = ({ name, args }: Command) => [name, ...args].filter((it) => it?.type === "Word");

export function readShell(text: string): Shell {
  const shell: Shell = { calls: [], expansions: [], defined: new Set(), bashisms: [], error: null };

  function noteCall(command: Command, conditional: boolean) {
    const words = wordsOf(command);
    const [program = "", ...args] = words.map(({ value }) => value);
    if (words.length > 0) shell.calls.push({ words, conditional, pos: command.pos, end: command.end });
    if (SETTERS.includes(program)) for (const name of args) shell.defined.add(name);

    const [, flag, body] = words;
    const [quoted, ...more] = body?.parts ?? [];
    if (
      isShell(program) &&
      /^-\w*c$/.test(flag?.value ?? "") &&
      quoted?.type === "SingleQuoted" &&
      more.length === 0
    ) {
      // Padded, so that its positions count in the outer text. Bash's own syntax is at home in it.
      const outer = shell.bashisms.length;
      visit(parse(" ".repeat(quoted.pos + 1) + quoted.value), conditional, false);
      shell.bashisms.length = outer;
    }
    return words;
  }

  function visit(node: SyntaxNode, conditional: boolean, splits: boolean): void {
    const bashism = bashismOf(node);
    if (bashism) shell.bashisms.push(bashism);
    if (node.type === "Script") shell.error ??= node.errors?.[0]?.message ?? null;
    // Positions inside escaped backticks count in another string.
    if (node.type === "Script" && node.source !== undefined) return;
    if (node.type === "Assignment") shell.defined.add(node.name);
    if (node.type === "For" || node.type === "Function") shell.defined.add(node.name.value);
    if (node.type === "SimpleExpansion" || node.type === "ParameterExpansion") {
      const hasFallback = node.type === "ParameterExpansion" && node.operation?.type === "Default";
      shell.expansions.push({ name: nameOf(node), splits, hasFallback, pos: node.pos, end: node.end });
    }

    const words: SyntaxNode[] = node.type === "Command" ? noteCall(node, conditional) : [];
    forEachChild(node, (child) => {
      const isSplit = words.includes(child) || (splits && node.type === "Word");
      visit(child, conditional || isConditional(node, child), isSplit);
    });
  }

  try {
    visit(parse(text), false, false);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    shell.error = "it nests too deeply to be read";
  }
  return shell;
}

function isConditional(parent: SyntaxNode, child: SyntaxNode): boolean {
  if (parent.type !== "AndOr") return ["If", "Case", "While", "For", "Function"].includes(parent.type);
  const isCd = (node: SyntaxNode) => node.type === "Command" && node.name?.value === "cd";
  const firstOther = parent.commands.find((it) => !isCd(it));
  return (firstOther !== undefined && firstOther.pos < child.pos) || parent.operators.includes("||");
}

const nameOf = (part: Extract<WordPart, { type: "SimpleExpansion" | "ParameterExpansion" }>) =>
  part.type === "SimpleExpansion" ? part.text.slice(1) : part.parameter;

export type Lookup = (name: string) => string | undefined;

function partValue(part: WordPart, lookup: Lookup): string | undefined {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return part.value;
    case "DoubleQuoted":
      return joined(part.parts, lookup);
    case "SimpleExpansion":
      return lookup(nameOf(part));
    case "ParameterExpansion":
      return !part.operation || (part.operation.type === "Default" && !part.operation.operator.endsWith("+"))
        ? lookup(part.parameter)
        : undefined;
    default:
      return undefined;
  }
}

function joined(parts: readonly WordPart[], lookup: Lookup): string | undefined {
  const values = parts.map((part) => partValue(part, lookup));
  return values.includes(undefined) ? undefined : values.join("");
}

/** What a word becomes, or undefined if only running it would tell. */
export function valueOf(word: Word, lookup: Lookup): string | undefined {
  const value = word.parts ? joined(word.parts, lookup) : word.value;
  if (!word.text.startsWith("~")) return value;
  const home = lookup("HOME");
  return home !== undefined && value?.startsWith("~/") ? home + value.slice(1) : undefined;
}
