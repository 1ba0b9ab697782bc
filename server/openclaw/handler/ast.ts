import type { Identifier, Node, Statement } from "@babel/types";

const SKIPPED_FIELDS = new Set([
  "loc",
  "extra",
  "label",
  "meta",
  "typeAnnotation",
  "typeParameters",
  "typeArguments",
  "superTypeParameters",
  "returnType",
  "implements",
]);

/** The children that remain once types are stripped, less names that are only labels, keys or properties. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  const add = (child: unknown) => {
    if (isNode(child) && !isErased(child)) children.push(child);
  };
  for (const field in node) {
    const value = node[field as keyof Node] as unknown;
    if (typeof value !== "object" || value === null || SKIPPED_FIELDS.has(field)) continue;
    if ((field === "key" || field === "property") && !("computed" in node && node.computed)) continue;
    if (Array.isArray(value)) value.forEach(add);
    else add(value);
  }
  return children;
}

function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && "type" in value;
}

/** Whether Node's type stripping removes all of it. */
export function isErased(node: Node): boolean {
  switch (node.type) {
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSDeclareFunction":
    case "TSDeclareMethod":
    case "TSIndexSignature":
      return true;
    case "TSModuleDeclaration":
      if (node.kind === "module" && node.id.type === "Identifier") return false;
      return node.declare === true || holdsOnlyTypes(node.body);
    case "ImportDeclaration":
    case "ImportSpecifier":
    case "TSImportEqualsDeclaration":
      return node.importKind === "type";
    case "ExportSpecifier":
    case "ExportAllDeclaration":
      return node.exportKind === "type";
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration ? isErased(node.declaration) : node.exportKind === "type";
    default:
      return "declare" in node && node.declare === true;
  }
}

function holdsOnlyTypes(node: Node | null | undefined): boolean {
  if (!node) return true;
  if (node.type === "TSModuleBlock") return node.body.every(holdsOnlyTypes);
  if (node.type === "TSModuleDeclaration") return holdsOnlyTypes(node.body);
  if (node.type === "ExportNamedDeclaration" && node.declaration) return holdsOnlyTypes(node.declaration);
  return isErased(node) && node.type !== "VariableDeclaration" && node.type !== "TSEnumDeclaration";
}

/** The expression inside `as`, `satisfies` and `!`. */
export function unwrap(node: Node): Node {
  return node.type.startsWith("TS") && "expression" in node && isNode(node.expression)
    ? unwrap(node.expression)
    : node;
}

export function lineOf(node: Node): number {
  return node.loc?.start.line ?? 1;
}

/** The text of a string that has no substitutions. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "TemplateLiteral" && node.expressions.length === 0
    ? node.quasis[0]?.value.cooked
    : undefined;
}

/** The name in `a.name`, `a["name"]`, `{ name: … }` or `export { a as name }`. */
export function nameOf(key: Node, computed = false): string | undefined {
  return key.type === "Identifier" && !computed ? key.name : stringOf(key);
}

/** A chain of names, such as `process.env.HOME`, however it is written. */
export function pathOf(wrapped: Node): string | undefined {
  const node = unwrap(wrapped);
  if (node.type === "Identifier") return node.name;
  if (node.type === "MetaProperty") return `${node.meta.name}.${node.property.name}`;
  if (node.type !== "MemberExpression" && node.type !== "OptionalMemberExpression") return undefined;
  const object = pathOf(node.object);
  const property = nameOf(node.property, node.computed);
  return object && property && `${object}.${property}`;
}

/** The names that a pattern, such as `{ a, b: [c] }`, binds. */
export function namesIn(pattern: Node): Identifier[] {
  switch (pattern.type) {
    case "Identifier":
      return [pattern];
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "ObjectProperty":
      return namesIn(pattern.value);
    case "ObjectPattern":
    case "ArrayPattern":
    case "RestElement":
      return childrenOf(pattern).flatMap(namesIn);
    default:
      return [];
  }
}

export interface Binding {
  /** A function, a class, a variable declarator or an import specifier. */
  node: Node;
  statement: Node;
}

/** What a list of statements declares directly. */
export function bindingsIn(statements: Node[]): Map<string, Binding> {
  const bindings = new Map<string, Binding>();
  for (const statement of statements.map(declarationOf)) {
    if (isErased(statement)) continue;
    if (statement.type === "VariableDeclaration") {
      for (const node of statement.declarations) {
        for (const { name } of namesIn(node.id)) bindings.set(name, { node, statement });
      }
    } else if (statement.type === "ImportDeclaration") {
      for (const node of statement.specifiers) {
        if (!isErased(node)) bindings.set(node.local.name, { node, statement });
      }
    } else if ("id" in statement && statement.id?.type === "Identifier") {
      bindings.set(statement.id.name, { node: statement, statement });
    }
  }
  return bindings;
}

/** The names that exist only as types. */
export function typeNamesIn(statements: Statement[]): Set<string> {
  const names = statements.map(declarationOf).flatMap((statement) => {
    if (statement.type === "ImportDeclaration") {
      return statement.specifiers
        .filter((node) => isErased(statement) || isErased(node))
        .map((node) => node.local.name);
    }
    const isType = statement.type === "TSInterfaceDeclaration" || statement.type === "TSTypeAliasDeclaration";
    return isType ? [statement.id.name] : [];
  });
  return new Set(names);
}

/** Whether a type anywhere in the code refers to this name. */
export function usesAsType(node: unknown, name: string): boolean {
  if (Array.isArray(node)) return node.some((item) => usesAsType(item, name));
  if (!isNode(node)) return false;
  const refers = /^TS(TypeReference|TypeQuery|QualifiedName|ExpressionWithTypeArguments)$/.test(node.type);
  return Object.values(node).some(
    (child) => (refers && isNode(child) && pathOf(child) === name) || usesAsType(child, name),
  );
}

function declarationOf(statement: Node): Node {
  const isExport =
    statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
  return (isExport && statement.declaration) || statement;
}

export function isFunction(node: Node) {
  return (
    node.type === "FunctionDeclaration" ||
    node.type === "FunctionExpression" ||
    node.type === "ArrowFunctionExpression"
  );
}
