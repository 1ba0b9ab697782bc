import type { Node } from "@babel/types";
import { isFunction, nameOf, pathOf, stringOf, unwrap } from "./ast";
import { detectedExports, propertyExport, wholeExport } from "./commonjs-exports";
import { exportTableOf } from "./esm-exports";
import type { Module, Modules } from "./modules";

/** What a value is, in words that can follow "it is". Undefined if only running the code would tell. */
export type Kind =
  | "a function"
  | "a class"
  | "an object"
  | "an array"
  | "a string"
  | "a number"
  | "a boolean"
  | "null"
  | "undefined"
  | "a promise";

const LITERALS: Partial<Record<Node["type"], Kind>> = {
  ClassDeclaration: "a class",
  ClassExpression: "a class",
  ObjectExpression: "an object",
  RegExpLiteral: "an object",
  ImportNamespaceSpecifier: "an object",
  ExportNamespaceSpecifier: "an object",
  ArrayExpression: "an array",
  StringLiteral: "a string",
  TemplateLiteral: "a string",
  NumericLiteral: "a number",
  BooleanLiteral: "a boolean",
  NullLiteral: "null",
};

/** Ends a chase through names that refer to each other. */
const MAX_DEPTH = 16;

export interface ExportedNames {
  names: Set<string>;
  /** False if it also passes on the exports of a module that was not read. */
  complete: boolean;
}

export function exportedNames(modules: Modules, module: Module, seen = new Set<Module>()): ExportedNames {
  if (seen.has(module)) return { names: new Set(), complete: true };
  seen.add(module);

  const own = ownExports(module);
  if (!own) return { names: new Set(["default"]), complete: false };
  const result = { names: new Set(own.names), complete: true };
  for (const specifier of own.stars) {
    const other = modules.moduleAt(module, specifier, module.format === "module" ? "import" : "require");
    const passed = other && exportedNames(modules, other, seen);
    for (const name of passed?.names ?? []) if (name !== "default") result.names.add(name);
    result.complete &&= passed?.complete ?? false;
  }
  return result;
}

function ownExports(module: Module): { names: string[]; stars: string[] } | undefined {
  if (module.format === "module") {
    const { names, stars } = exportTableOf(module);
    return { names: [...names.keys()], stars };
  }
  const detected = detectedExports(module);
  return detected && { names: ["default", ...detected.exports], stars: detected.reexports };
}

export function kindOfExport(
  modules: Modules,
  module: Module | undefined,
  name: string,
  depth = 0,
): Kind | undefined {
  if (!module || depth > MAX_DEPTH) return undefined;
  if (module.format === "commonjs") {
    const value = name === "default" ? wholeExport(module) : propertyExport(module, name);
    return value === "original" ? "an object" : value && kindOf(modules, module, value, depth);
  }

  const { names, stars } = exportTableOf(module);
  const found = names.get(name);
  if (found?.kind === "expression") return kindOf(modules, module, found.expression, depth);
  if (found?.kind === "variable") return kindOfVariable(modules, module, found.variable, depth);
  if (found)
    return kindOfExport(modules, modules.moduleAt(module, found.specifier, "import"), found.name, depth + 1);
  // `export *` passes on every name but this one.
  if (name === "default") return undefined;
  const owner = stars
    .map((specifier) => modules.moduleAt(module, specifier, "import"))
    .find((other) => other && exportedNames(modules, other).names.has(name));
  return kindOfExport(modules, owner, name, depth + 1);
}

export function kindOfVariable(modules: Modules, module: Module, name: string, depth = 0): Kind | undefined {
  const binding = module.bindings.get(name);
  if (!binding) return name === "undefined" ? "undefined" : undefined;
  if (depth > MAX_DEPTH || module.survey.reassigned.has(name)) return undefined;

  const { node, statement } = binding;
  if (statement.type === "ImportDeclaration" && node.type !== "ImportNamespaceSpecifier") {
    const imported = node.type === "ImportSpecifier" ? nameOf(node.imported) : "default";
    return kindOfExport(
      modules,
      modules.moduleAt(module, statement.source.value, "import"),
      imported ?? "",
      depth + 1,
    );
  }
  if (node.type !== "VariableDeclarator") return kindOf(modules, module, node, depth + 1);
  if (node.id.type !== "Identifier") return undefined;
  if (node.init) return kindOf(modules, module, node.init, depth + 1);
  return module.survey.hoisted.has(name) ? undefined : "undefined";
}

function kindOf(modules: Modules, module: Module, wrapped: Node, depth: number): Kind | undefined {
  const node = unwrap(wrapped);
  const of = (inner: Node) => kindOf(modules, module, inner, depth + 1);
  if (isFunction(node) || ("kind" in node && node.kind === "method")) return "a function";

  switch (node.type) {
    case "Identifier":
      // Inside a function, the name may be a local one.
      return isTopLevel(module, node) ? kindOfVariable(modules, module, node.name, depth) : undefined;
    case "AssignmentExpression":
      return node.operator === "=" ? of(node.right) : undefined;
    case "ConditionalExpression": {
      const kind = of(node.consequent);
      return kind === of(node.alternate) ? kind : undefined;
    }
    case "CallExpression": {
      const { callee, arguments: args } = node;
      const name = pathOf(callee) ?? "";
      if (callee.type === "MemberExpression" && nameOf(callee.property, callee.computed) === "bind") {
        return of(methodAt(module, callee.object) ?? callee.object) === "a function"
          ? "a function"
          : undefined;
      }
      if (name === "Object.assign" && args[0]) return of(args[0]);
      // esbuild's wrapper around the exports of a file that it compiled to CommonJS.
      if (name === "__toCommonJS") return "an object";
      const specifier = name === "require" ? stringOf(args[0]) : undefined;
      const required = specifier ? modules.moduleAt(module, specifier, "require") : undefined;
      if (required?.format === "commonjs") return kindOfExport(modules, required, "default", depth + 1);
      return returnsPromise(module, name) ? "a promise" : undefined;
    }
    default:
      return LITERALS[node.type];
  }
}

/** What `owner.name` is, where the owner is an object or an instance of a class that the file spells out. */
function methodAt(module: Module, wrapped: Node): Node | undefined {
  const valueOf = (node: Node) => {
    const isFixed =
      node.type === "Identifier" && isTopLevel(module, node) && !module.survey.reassigned.has(node.name);
    const declared = isFixed ? module.bindings.get(node.name)?.node : node;
    if (declared?.type !== "VariableDeclarator") return declared;
    return declared.init && declared.id.type === "Identifier" ? unwrap(declared.init) : undefined;
  };
  const node = unwrap(wrapped);
  if (node.type !== "MemberExpression") return undefined;
  const name = nameOf(node.property, node.computed);
  const owner = valueOf(unwrap(node.object));
  const made = owner?.type === "NewExpression" ? valueOf(owner.callee) : undefined;
  const isClass = made?.type === "ClassDeclaration" || made?.type === "ClassExpression";
  const members: Node[] =
    owner?.type === "ObjectExpression" ? owner.properties : isClass ? made.body.body : [];

  const member = members.findLast(
    (item) =>
      item.type === "SpreadElement" ||
      ("key" in item &&
        "computed" in item &&
        !("static" in item && item.static) &&
        name &&
        nameOf(item.key, item.computed) === name),
  );
  return member?.type === "ObjectProperty" || member?.type === "ClassProperty"
    ? (member.value ?? undefined)
    : member;
}

function isTopLevel({ survey }: Module, { start }: Node): boolean {
  const encloses = (outer: Node) => (outer.start ?? 0) < (start ?? 0) && (start ?? 0) < (outer.end ?? 0);
  return !survey.nodes.some((node) => isFunction(node) && encloses(node));
}

/** `export default handler()`, where `handler` was meant. */
function returnsPromise({ bindings, survey }: Module, name: string): boolean {
  const declared = survey.reassigned.has(name) ? undefined : bindings.get(name)?.node;
  const value = declared?.type === "VariableDeclarator" ? declared.init : declared;
  return !!value && isFunction(value) && value.async && !value.generator;
}
