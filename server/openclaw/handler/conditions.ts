import type { Node } from "@babel/types";
import { pathOf, stringOf, unwrap } from "./ast";
import { COMMONJS_NAMES } from "./platform";
import type { Source } from "./source";

/** The value of a condition, if it is one of the idioms that ask how the file is being run. */
export function truthOf(wrapped: Node, source: Source): boolean | undefined {
  const node = unwrap(wrapped);
  switch (node.type) {
    case "BooleanLiteral":
    case "NumericLiteral":
      return Boolean(node.value);
    case "UnaryExpression": {
      const truth = node.operator === "!" ? truthOf(node.argument, source) : undefined;
      return truth === undefined ? undefined : !truth;
    }
    case "LogicalExpression": {
      if (node.operator === "??") return undefined;
      const decisive = node.operator === "||";
      const sides = [truthOf(node.left, source), truthOf(node.right, source)];
      if (sides.includes(decisive)) return decisive;
      return sides.includes(undefined) ? undefined : !decisive;
    }
    case "BinaryExpression": {
      if (!/^[=!]==?$/.test(node.operator)) return undefined;
      const equal = isMainTest(node, source)
        ? false
        : (typeIs(node.left, node.right, source) ?? typeIs(node.right, node.left, source));
      return equal === undefined ? undefined : equal === node.operator.startsWith("=");
    }
    default: {
      const path = pathOf(node);
      if (path === "import.meta.main") return false;
      return path === "module.exports" && source.format === "commonjs" ? true : undefined;
    }
  }
}

/** "Was this file run as a script?" The gateway imports it, so it was not. */
function isMainTest(node: Node, { text }: Source): boolean {
  const code = text.slice(node.start ?? 0, node.end ?? 0);
  return (
    /\brequire\.main\b/.test(code) ||
    (code.includes("process.argv[1]") && /import\.meta|__filename/.test(code))
  );
}

/** Whether `typeof module`, or the like, equals the string it is compared with. */
function typeIs(test: Node, expected: Node, source: Source): boolean | undefined {
  const name =
    test.type === "UnaryExpression" && test.operator === "typeof" ? pathOf(test.argument) : undefined;
  const type = stringOf(expected);
  if (!name || !type || !COMMONJS_NAMES.has(name) || source.bindings.has(name)) return undefined;
  if (source.format === "module") return type === "undefined";
  return type === (name === "require" ? "function" : name.startsWith("__") ? "string" : "object");
}
