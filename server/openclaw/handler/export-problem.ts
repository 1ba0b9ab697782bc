import { basename } from "node:path";
import type { Problem } from "@/lib/problem";
import { lineOf, pathOf } from "./ast";
import { propertyExport, wholeExport } from "./commonjs-exports";
import { exportTableOf } from "./esm-exports";
import type { Module, Modules } from "./modules";
import { doubt, listOf, problemAt, type Fault } from "./problems";
import { exportedNames, kindOfExport, kindOfVariable, type Kind } from "./values";

/** What stands between the gateway and a function under this name. */
export function exportProblem(modules: Modules, module: Module, name: string): Problem | undefined {
  const fault = faultOf(modules, module, name);
  return fault && problemAt({ file: module.file, line: lineOfExport(module, name) }, fault);
}

function faultOf(modules: Modules, module: Module, name: string): Fault | undefined {
  const kind = kindOfExport(modules, module, name);
  const isCommonJs = module.format === "commonjs";
  if (kind === "a function" && (!isCommonJs || name === "default")) return undefined;

  const { names, complete } = exportedNames(modules, module);
  names.delete("__esModule");
  const exportsNothing =
    isCommonJs &&
    names.size === 1 &&
    wholeExport(module) === "original" &&
    !module.survey.mentioned.has("exports") &&
    !module.survey.mentioned.has("module");
  if (exportsNothing) return missing(modules, module, name, []);
  if (!names.has(name) && (complete || name === "default")) return missing(modules, module, name, [...names]);

  if (kind === "a function" && names.has(name)) return undefined;
  if (kind === "a class") {
    return {
      code: "handler-export-class",
      cause: `${titleOf(name)} is a class`,
      message: `${titleOf(name)} is a class. OpenClaw will load it, but calls it without \`new\`, so every run will fail. Export a function.`,
    };
  }
  if (kind && kind !== "a function") return notFunction(modules, module, name, kind, [...names]);
  return doubt(
    "Export not checked",
    `${titleOf(name)} is worked out when the file runs, so only loading it will show whether it is a function.`,
  );
}

function missing(modules: Modules, module: Module, name: string, names: string[]): Fault {
  const file = basename(module.file);
  const cause = name === "default" ? "No default export" : `No export named \`${name}\``;
  const fault = (message: string): Fault => ({ code: "handler-export-missing", cause, message });

  if (module.format === "commonjs" && names.length > 0 && propertyExport(module, name)) {
    return fault(
      `Node does not detect \`${name}\` in the way ${file} exports it. Write \`module.exports.${name} = …\` on a line of its own.`,
    );
  }
  const shown = names.filter(isPlainName);
  const has = shown.length > 0 ? `exports ${listOf(shown)}` : "exports nothing";
  const wanted = name === "default" ? "the default export" : `\`${name}\`, as \`export\` in HOOK.md says`;
  return fault(
    `OpenClaw looks for ${wanted}, but ${file} ${has}. ${adviceFor(modules, module, name, shown)}.`,
  );
}

function notFunction(modules: Modules, module: Module, name: string, kind: Kind, names: string[]): Fault {
  const cause = `${titleOf(name)} is ${kind}`;
  const fault = (message: string): Fault => ({ code: "handler-export-not-function", cause, message });
  if (kind === "a promise")
    return fault(`${cause}, because the function is called here. Export the function itself.`);
  if (module.format === "commonjs" && name === "default") {
    return fault(
      `In CommonJS the default export is all of \`module.exports\`, even if that has a \`default\` property, and here it is ${kind}, not a function. ` +
        `${adviceFor(modules, module, name, names.filter(isPlainName))}.`,
    );
  }
  return fault(
    `${cause}, and OpenClaw needs a function. ${adviceFor(modules, module, name, names.filter(isPlainName), "Write")}.`,
  );
}

function adviceFor(modules: Modules, module: Module, name: string, names: string[], verb = "Add"): string {
  const exported = names.filter(
    (other) => other !== name && kindOfExport(modules, module, other) === "a function",
  );
  if (exported.includes("default")) return "Remove `export` from HOOK.md to use the default export";

  const functions = [...module.bindings.keys()].filter(
    (local) => kindOfVariable(modules, module, local) === "a function",
  );
  const local =
    likeliest([name, ...exported].filter((other) => functions.includes(other))) ??
    likeliest(functions) ??
    "handler";
  const isScript =
    module.format === "commonjs" && (names.length > 0 || module.survey.mentioned.has("require"));
  const statement = isScript
    ? `module.exports${name === "default" ? "" : `.${name}`} = ${local}`
    : name === "default"
      ? `export default ${local}`
      : `export { ${local === name ? name : `${local} as ${name}`} }`;

  const other = likeliest(exported);
  const rename = other ? `, or set \`"export": "${other}"\` under \`metadata.openclaw\` in HOOK.md` : "";
  return `${isScript ? "Write" : verb} \`${statement}\`${rename}`;
}

function likeliest(names: string[]): string | undefined {
  return names.find((name) => /handle|hook/i.test(name)) ?? names.at(-1);
}

/** An export can be named by any string, and strings are not for messages. */
function isPlainName(name: string): boolean {
  return /^[\p{L}$_][\p{L}\p{N}$_]*$/u.test(name);
}

function titleOf(name: string): string {
  return name === "default" ? "The default export" : `The export \`${name}\``;
}

function lineOfExport(module: Module, name: string): number {
  const { names } = exportTableOf(module);
  const node =
    (names.get(name) ?? [...names.values()][0])?.node ??
    module.survey.nodes.findLast(
      (item) => item.type === "AssignmentExpression" && /^(module\.)?exports\b/.test(pathOf(item.left) ?? ""),
    );
  return node ? lineOf(node) : 1;
}
