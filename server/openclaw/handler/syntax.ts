import type { Node, RegExpLiteral } from "@babel/types";
import type { Problem } from "@/lib/problem";
import { lineOf } from "./ast";
import { declaresType, exportTableOf } from "./esm-exports";
import { problemAt, type Fault } from "./problems";
import type { Source } from "./source";

/** Node only erases types. These forms would need code generated for them. */
const UNSTRIPPABLE: Partial<Record<Node["type"], [what: string, fix: string]>> = {
  TSEnumDeclaration: ["an `enum`", "Use an object with `as const`"],
  TSModuleDeclaration: [
    "a `namespace` with values or a `module` block",
    "Move its contents to the top level",
  ],
  TSParameterProperty: ["a parameter property", "Declare the field and assign it in the constructor"],
  TSImportEqualsDeclaration: ["`import … =`", "Use `import … from` or `const`"],
  TSExportAssignment: ["`export =`", "Use `export default`"],
  TSTypeAssertion: ["an angle-bracket assertion", "Write `value as Type`"],
};

/** What the parser accepts and Node does not. */
export function syntaxProblems(source: Source): Problem[] {
  const { file, survey } = source;
  const problems = survey.nodes.flatMap((node) => {
    const fault = node.type === "RegExpLiteral" ? invalidPattern(node) : unstrippable(node);
    return fault ? [problemAt({ file, line: lineOf(node) }, fault)] : [];
  });
  return [...problems, ...undeclaredExports(source)];
}

function unstrippable(node: Node): Fault | undefined {
  const entry = UNSTRIPPABLE[node.type];
  if (!entry) return undefined;
  const [what, fix] = entry;
  return {
    code: "handler-typescript",
    cause: `Node cannot run ${what}`,
    message: `Node runs TypeScript by erasing its types, and cannot erase ${what}. ${fix}.`,
  };
}

function invalidPattern({ pattern, flags }: RegExpLiteral): Fault | undefined {
  try {
    new RegExp(pattern, flags);
    return undefined;
  } catch (error) {
    const reason = String(error).split(": ").at(-1) ?? "";
    // Node 24 has inline flags, repeated group names and Unicode properties that Node 20 lacks.
    if (/\(\?[ims-]+:/.test(pattern) || /Duplicate capture|property name/.test(reason)) return undefined;
    const cause = "Invalid regular expression";
    return { code: "handler-syntax", cause, message: `${cause}: ${reason}. Correct the pattern.` };
  }
}

/** `export { name }` needs a variable of that name, which a type is not. */
function undeclaredExports(source: Source): Problem[] {
  return [...exportTableOf(source).names.values()].flatMap((entry) => {
    if (
      entry.kind !== "variable" ||
      source.bindings.has(entry.variable) ||
      source.survey.hoisted.has(entry.variable)
    )
      return [];
    const name = entry.variable;
    const cause = `Exported \`${name}\` is not defined`;
    const fault: Fault = declaresType(source, name)
      ? {
          code: "handler-typescript",
          cause,
          message: `\`${name}\` is a type, and is gone when Node runs the file. Write \`export type { ${name} }\`.`,
        }
      : {
          code: "handler-syntax",
          cause,
          message: `\`${name}\` is exported but never declared. Declare it or correct its spelling.`,
        };
    return [problemAt({ file: source.file, line: lineOf(entry.node) }, fault)];
  });
}
