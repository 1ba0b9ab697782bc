import { basename, extname } from "node:path";
import type { ImportAttribute, Node } from "@babel/types";
import type { Problem } from "@/lib/problem";
import { isErased, lineOf, nameOf, usesAsType } from "./ast";
import { declaresType } from "./esm-exports";
import type { Destination, Module, Modules } from "./modules";
import { inNodeModules } from "./packages";
import { isTypeScript } from "./parse";
import { builtinExports } from "./platform";
import { doubt, listOf, problemAt, type Fault } from "./problems";
import { typeScriptInPackage } from "./source";
import { exportedNames } from "./values";

/** A module that is loaded while this one loads. */
export interface Dependency {
  specifier: string | undefined;
  by: "import" | "require";
  node: Node;
  certain: boolean;
  /** For a static import: what it takes, and its `type` attribute. */
  statement?: { names: ImportedName[]; type: string | undefined };
}

interface ImportedName {
  name: string;
  node: Node;
  /** A TypeScript file imports it and never uses it as a value. */
  looksLikeType: boolean;
}

export function dependenciesOf(module: Module): Dependency[] {
  const statements = module.program.body.flatMap((node): Dependency[] => {
    if (!("source" in node) || !node.source || isErased(node)) return [];
    const specifiers: Node[] = "specifiers" in node ? (node.specifiers ?? []) : [];
    const names = specifiers.filter((item) => !isErased(item)).flatMap((item) => importedName(module, item));
    const statement = { names, type: typeAttribute(node.attributes) };
    return [{ specifier: node.source.value, by: "import", node, certain: true, statement }];
  });
  return [...statements, ...module.steps.filter((step) => step.kind === "load")];
}

function importedName({ file, survey }: Module, node: Node): ImportedName[] {
  if (node.type === "ExportSpecifier")
    return [{ name: nameOf(node.local) ?? "", node, looksLikeType: false }];
  if (node.type !== "ImportSpecifier" && node.type !== "ImportDefaultSpecifier") return [];
  const name = node.type === "ImportSpecifier" ? (nameOf(node.imported) ?? "") : "default";
  return [{ name, node, looksLikeType: isTypeScript(file) && !survey.mentioned.has(node.local.name) }];
}

/** A name that is not used at all is no sign of a type. */
function takesOnlyTypes({ program, survey }: Module, node: Node): boolean {
  const specifiers: Node[] = "specifiers" in node ? (node.specifiers ?? []) : [];
  const values = specifiers
    .filter((item) => !isErased(item))
    .map((item) => ("local" in item ? item.local.name : ""));
  const isType = (name: string) => usesAsType(program, name);
  return (
    !values.some((name) => survey.mentioned.has(name)) &&
    (values.length < specifiers.length || values.some(isType))
  );
}

function typeAttribute(attributes: ImportAttribute[] | null | undefined): string | undefined {
  return attributes?.find(({ key }) => nameOf(key) === "type")?.value.value;
}

/** What goes wrong between a module and one that it loads. Faults inside the other are its own. */
export function importProblems(
  modules: Modules,
  module: Module,
  dependency: Dependency,
  destination: Destination,
): Problem[] {
  const at = (node: Node, fault: Fault | undefined) =>
    fault ? [problemAt({ file: module.file, line: lineOf(node) }, fault)] : [];
  const fault = loadFault(modules, module, dependency, destination);
  if (fault) return at(dependency.node, fault);
  return (dependency.statement?.names ?? []).flatMap((name) =>
    at(name.node, nameFault(modules, dependency.specifier ?? "", name, destination)),
  );
}

function loadFault(
  modules: Modules,
  module: Module,
  dependency: Dependency,
  destination: Destination,
): Fault | undefined {
  const { specifier = "", by, node, statement } = dependency;
  if (destination.kind === "builtin") return undefined;
  if (destination.kind === "fault") {
    const { fault } = destination;
    if (fault.code !== "handler-import-unresolved" || !takesOnlyTypes(module, node)) return fault;
    const keyword = node.type === "ImportDeclaration" ? "import" : "export";
    return {
      ...fault,
      message: `${fault.cause}. No value from it is used, so write \`${keyword} type { … }\`: Node keeps every other form, and looks for the module.`,
    };
  }

  const { path } = destination;
  const cause = `Cannot ${by} \`${specifier}\``;
  const unloadable = (advice: string): Fault => ({
    code: "handler-import-unresolved",
    cause,
    message: `${cause}. ${advice}`,
  });
  if (isTypeScript(path) && inNodeModules(path)) return typeScriptInPackage(path);

  if (extname(path) === ".json") {
    const lacksType = statement
      ? statement.type !== "json"
      : node.type === "ImportExpression" && !node.options;
    if (lacksType) return unloadable('A JSON file needs `with { type: "json" }` after its name.');
    return inNodeModules(path) ? undefined : jsonFault(modules, path);
  }
  if (statement?.type !== undefined)
    return unloadable("Only a JSON file takes a `type` attribute. Remove it.");
  if (!/^(\.[cm]?[jt]s)?$/.test(extname(path))) {
    if (by === "require" || /\.(wasm|node)$/.test(path))
      return doubt(
        `Cannot check \`${specifier}\``,
        `${basename(path)} is not a JavaScript file, so it was not checked.`,
      );
    return unloadable(
      `Node does not import ${extname(path)} files. Compile it to JavaScript, or read it with \`readFile\`.`,
    );
  }
  if (
    by === "require" &&
    destination.kind === "local" &&
    "program" in destination.module &&
    destination.module.hasTopLevelAwait
  ) {
    return {
      code: "handler-module-type",
      cause,
      message: `${cause}, because it has a top-level \`await\`. Load it with \`import\`.`,
    };
  }
  return undefined;
}

function jsonFault({ disk }: Modules, path: string): Fault | undefined {
  try {
    JSON.parse(disk.read(path));
    return undefined;
  } catch (error) {
    if (!(error instanceof SyntaxError))
      return doubt(`Cannot check ${basename(path)}`, `${path} is too large or cannot be read.`);
    // The parser's own message quotes the file, which may hold secrets.
    const message = `${path} is not valid JSON. Correct it; comments and trailing commas are not allowed.`;
    return { code: "handler-syntax", cause: `${basename(path)} is not valid JSON`, message };
  }
}

function nameFault(
  modules: Modules,
  specifier: string,
  { name, looksLikeType }: ImportedName,
  destination: Destination,
): Fault | undefined {
  const cause = `\`${specifier}\` has no ${name === "default" ? "default export" : `export \`${name}\``}`;
  const missing = (advice: string): Fault => ({
    code: "handler-import-missing-name",
    cause,
    message: `${cause}. ${advice}`,
  });
  const markAsType = "Node does not work out which names are types, so mark it with `type`.";

  if (destination.kind === "local") {
    const { module } = destination;
    if (!("program" in module)) return undefined;
    const { names, complete } = exportedNames(modules, module);
    if (names.has(name)) return undefined;
    if (declaresType(module, name)) return missing(`It is a type. ${markAsType}`);
    if (complete || name === "default") {
      if (module.format === "commonjs")
        return missing(
          "It is CommonJS, and Node does not detect that name in it. Import its default export and take the name from that.",
        );
      return missing(`It exports ${listOf([...names]) || "nothing"}. Correct the name, or export it there.`);
    }
  } else if (destination.kind === "builtin") {
    const exists = builtinExports(specifier, name);
    if (exists) return undefined;
    if (exists === false) return missing(looksLikeType ? markAsType : "Check its spelling and its module.");
  } else if (destination.kind === "unread" && extname(destination.path) === ".json" && name !== "default") {
    return missing("A JSON file has only a default export. Import that and take the name from it.");
  }

  if (!looksLikeType || !/^\p{Lu}/u.test(name)) return undefined;
  return doubt(
    `\`${name}\` may be only a type`,
    `\`${name}\` is not used as a value. If \`${specifier}\` has it only as a type, the import fails. ${markAsType}`,
  );
}
