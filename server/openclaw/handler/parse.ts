import { basename } from "node:path";
import { parse, type ParseError, type ParserPlugin } from "@babel/parser";
import type { Node, Program } from "@babel/types";
import type { Problem } from "@/lib/problem";
import { withinTime } from "@/server/time-limit";
import { bindingsIn, isErased, typeNamesIn } from "./ast";
import { COMMONJS_NAMES } from "./platform";
import { doubt, problemAt, type Fault } from "./problems";

export type Format = "module" | "commonjs";

export interface Parsed {
  program: Program;
  hasTopLevelAwait: boolean;
}

type Attempt = Parsed & { error?: ParseError };
type Failed = { program?: undefined; error: ParseError };

const PARSE_LIMIT_MS = 1000;

export function isTypeScript(file: string): boolean {
  return /\.[cm]?ts$/.test(file);
}

/** Throws if it takes too long. The parser backtracks at each `<` and `?`, so nested ones double its time. */
export function parseSource(file: string, text: string, format: Format | undefined): Parsed | Problem {
  const work = () => parseEitherWay(file, text, format);
  const isSurelyQuick = text.length * 2 ** (text.match(/<|(?<!\?)\?(?![.?])/g)?.length ?? 0) <= 100_000;
  // The build loads the parser at its first call, and a load that the limit cut off would stay half done.
  if (!isSurelyQuick) parse("");
  const parsed = isSurelyQuick ? work() : withinTime(PARSE_LIMIT_MS, work);
  if (!parsed) throw new Error(`${basename(file)} is past the limit of 1 second for parsing`);
  return parsed;
}

/** Parses a file as whichever format it is valid in. Only an ES module is held to the stricter rules. */
function parseEitherWay(file: string, text: string, format: Format | undefined): Parsed | Problem {
  const plugins: ParserPlugin[] = isTypeScript(file) ? ["typescript"] : [];
  const strict = attempt(text, "module", plugins);
  if (strict.program && !strict.error) return strict;

  const mustBeStrict = format === "module" || strict.program?.body.some(isImportOrExport);
  const loose = mustBeStrict ? strict : attempt(text, "commonjs", plugins);
  if (loose.program && !loose.error) return loose;

  // The reading that got further is the one that the author meant.
  const [error] = [loose.error, strict.error].flatMap((e) => e ?? []).sort((a, b) => b.pos - a.pos);
  return problemAt({ file, line: error?.loc.line }, explain(file, text, error as ParseError));
}

/** A statement that makes Node take a file for an ES module. Imports and exports of types do not. */
export function isImportOrExport(node: Node): boolean {
  return /^(Import|Export\w+)Declaration$/.test(node.type) && !isErased(node);
}

/** `const require = …` is an error in CommonJS, so Node takes such a file for an ES module too. */
export function redeclaresCommonJsName(program: Program): Node | undefined {
  for (const [name, { statement }] of bindingsIn(program.body)) {
    if (COMMONJS_NAMES.has(name) && statement.type === "VariableDeclaration" && statement.kind !== "var")
      return statement;
  }
  return undefined;
}

function attempt(text: string, sourceType: Format, plugins: ParserPlugin[]): Attempt | Failed {
  try {
    const { program, errors } = parse(text, {
      sourceType,
      plugins,
      errorRecovery: true,
      attachComment: false,
      createImportExpressions: true,
      allowUndeclaredExports: true,
    });
    const error = errors?.find((candidate) => !isTolerated(candidate, program));
    return { program, hasTopLevelAwait: program.extra?.topLevelAwait === true, error };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { error: error as ParseError };
  }
}

/** Errors to TypeScript that vanish with the types. */
function isTolerated(error: ParseError, program: Program): boolean {
  const { identifierName = "" } = error.details as { identifierName?: string };
  if (error.reasonCode === "VarRedeclaration") return typeNamesIn(program.body).has(identifierName);
  if (error.reasonCode === "ImportOutsideModule") return !program.body.some(isImportOrExport);
  return false;
}

function explain(file: string, text: string, error: ParseError): Fault {
  const name = basename(file);
  const where = `${name}, line ${error.loc.line}`;
  const parsesWith = (...plugins: ParserPlugin[]) => !attempt(text, "module", plugins).error;
  const syntax = (cause: string, message: string): Fault => ({ code: "handler-syntax", cause, message });

  if (text.slice(0, 8).includes("\0"))
    return syntax("It is not UTF-8 text", `${name} is UTF-16, which Node cannot read. Save it as UTF-8.`);
  if (isTypeScript(file) && error.missingPlugin?.includes("decorators")) {
    const message = `Node cannot run the decorator in ${where}. Call it as a plain function.`;
    return { code: "handler-typescript", cause: "Node cannot run decorators", message };
  }
  if (!isTypeScript(file) && parsesWith("typescript")) {
    const renamed = name.replace(/js$/, "ts");
    return syntax(
      "TypeScript in a JavaScript file",
      `${where} is TypeScript. Rename the file to ${renamed}, or remove the types.`,
    );
  }
  if (parsesWith("typescript", "jsx")) {
    return syntax(
      "Node cannot run JSX",
      `${where} has JSX, which Node cannot run. Compile it, or build a string.`,
    );
  }
  if (error.reasonCode === "ImportAttributesUseAssert") {
    return syntax(
      "`assert` in an import",
      `Node no longer accepts \`assert\` in ${where}. Write \`with\` instead.`,
    );
  }
  if (error.missingPlugin) {
    return syntax(
      "Syntax that Node does not support",
      `${where} uses proposed syntax that Node does not support. Write it in standard JavaScript.`,
    );
  }

  // Only the first sentence: the parser's suggestions can quote the source.
  const reason = error.message.replace(/ \(\d+:\d+\)$/, "").replace(/[.?]( [A-Z].*|\n.*)?$/s, "");
  if (error.syntaxPlugin === "typescript") {
    return doubt(
      "Invalid TypeScript",
      `${where}: ${reason}. Node lets some such errors pass; correct it to be sure.`,
    );
  }
  return syntax(
    reason.replace(/, expected .*/, ""),
    `Syntax error in ${where}, column ${error.loc.column + 1}: ${reason}. Correct it there or just before.`,
  );
}
