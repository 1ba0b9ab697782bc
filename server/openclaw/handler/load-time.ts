import type { AssignmentExpression, CallExpression, Identifier, Node } from "@babel/types";
import { bindingsIn, childrenOf, isFunction, namesIn, pathOf, stringOf, unwrap } from "./ast";
import { truthOf } from "./conditions";
import type { Source } from "./source";

/** Something that happens while a file loads. It is not `certain` if it depends on a condition. */
export type Step = { node: Node; certain: boolean } & (
  | { kind: "throw" | "exit" }
  | { kind: "undeclared" | "too-early" | "outside-call"; name: string }
  | { kind: "load"; by: "import" | "require"; specifier: string | undefined }
  | { kind: "assign"; node: AssignmentExpression }
);

interface Context {
  source: Source;
  /** Each function is followed once, which also ends recursion. */
  entered: Set<Node>;
  /** The variables of the enclosing blocks and functions. */
  locals: ReadonlySet<string>;
  certain: boolean;
  /** Shared by the statements of one function: set once one of them may have returned. */
  flow: { mayHaveLeft: boolean };
  inCall: boolean;
}

/** Calls that throw or not according to the machine, not the code. */
const OUTSIDE_CALL = /(?:^|\.)((?:readFile|readdir|stat|access|exec|execFile)Sync)$/;
const AWAITED_OUTSIDE_CALL = /(?:^|\.)(readFile|readdir|stat|access|fetch)$/;

/**
 * Follows the code that runs while a file loads: its top level, and the functions of its own that it
 * calls. What a `try` block does is left out, as its `catch` deals with that.
 */
export function loadTimeSteps(source: Source): Step[] {
  const flow = { mayHaveLeft: false };
  return stepsOf(source.program, {
    source,
    entered: new Set(),
    locals: new Set(),
    certain: true,
    flow,
    inCall: false,
  });
}

function stepsOf(node: Node, outer: Context): Step[] {
  const certain = outer.certain && !outer.flow.mayHaveLeft;
  const context = { ...outer, certain };
  const maybe = { ...outer, certain: false };
  const run = (nodes: (Node | null | undefined)[], inner = context) =>
    nodes.flatMap((child) => (child ? stepsOf(child, inner) : []));

  switch (node.type) {
    case "ImportDeclaration":
    case "ExportSpecifier":
    case "ExportNamespaceSpecifier":
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
    case "WithStatement":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
    case "TSImportEqualsDeclaration":
      return [];
    case "Identifier":
      return readSteps(node, context);
    case "ObjectMethod":
    case "ClassMethod":
    case "ClassPrivateMethod":
      return node.computed ? run([node.key]) : [];
    case "ClassProperty":
    case "ClassPrivateProperty":
      return node.static ? run([node.value]) : [];
    case "ClassExpression":
    case "ClassDeclaration":
      return run([node.superClass, node.body], declaring(context, [node.id]));
    case "BlockStatement":
    case "StaticBlock":
      return run(childrenOf(node), entering(context, node.body));
    case "VariableDeclarator":
      return run([node.init]);
    case "TryStatement":
      if (!node.handler) return run([node.block, node.finalizer]);
      return [...run([node.handler.body], declaring(maybe, [node.handler.param])), ...run([node.finalizer])];
    case "IfStatement":
    case "ConditionalExpression": {
      const truth = truthOf(node.test, context.source);
      if (truth === undefined) return [...run([node.test]), ...run([node.consequent, node.alternate], maybe)];
      return run([node.test, truth ? node.consequent : node.alternate]);
    }
    case "LogicalExpression": {
      const truth = node.operator === "??" ? undefined : truthOf(node.left, context.source);
      if (truth === undefined) return [...run([node.left]), ...run([node.right], maybe)];
      return run(truth === (node.operator === "&&") ? [node.left, node.right] : [node.left]);
    }
    case "SwitchStatement": {
      const statements = node.cases.flatMap((branch) => branch.consequent);
      return [...run([node.discriminant]), ...run(node.cases, entering(maybe, statements))];
    }
    case "ForInStatement":
    case "ForOfStatement":
      return [...run([node.right]), ...run([node.body], entering(maybe, [node.left]))];
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
    case "LabeledStatement":
    case "OptionalCallExpression":
      return run(childrenOf(node), entering(maybe, childrenOf(node)));
    case "UnaryExpression":
      return node.operator === "typeof" && unwrap(node.argument).type === "Identifier"
        ? []
        : run([node.argument]);
    case "AssignmentExpression":
      return [
        ...run([node.left]),
        ...run([node.right], node.operator === "=" ? context : maybe),
        { kind: "assign", node, certain },
      ];
    case "ReturnStatement": {
      const steps = run([node.argument]);
      context.flow.mayHaveLeft = true;
      return steps;
    }
    case "ThrowStatement":
      return [{ kind: "throw", node, certain }];
    case "AwaitExpression": {
      const awaited = unwrap(node.argument);
      if (awaited.type === "CallExpression")
        return [...run(childrenOf(awaited)), ...callSteps(awaited, context, true)];
      if (awaited.type !== "ImportExpression") return run([awaited]);
      return [{ kind: "load", by: "import", specifier: stringOf(awaited.source), node: awaited, certain }];
    }
    case "CallExpression":
      return [...run(childrenOf(node)), ...callSteps(node, context, false)];
    default:
      return run(childrenOf(node));
  }
}

function readSteps(node: Identifier, { source, locals, inCall, certain }: Context): Step[] {
  const { name } = node;
  if (locals.has(name) || source.survey.hoisted.has(name) || (inCall && name === "arguments")) return [];
  const declared = source.bindings.get(name)?.node;
  if (!declared) return [{ kind: "undeclared", name, node, certain }];
  const isHoisted = declared.type !== "VariableDeclarator" && declared.type !== "ClassDeclaration";
  const isEarly = !inCall && !isHoisted && (node.start ?? 0) < (declared.start ?? 0);
  return isEarly ? [{ kind: "too-early", name, node, certain }] : [];
}

function callSteps(node: CallExpression, context: Context, awaited: boolean): Step[] {
  const { source, entered, certain } = context;
  const name = pathOf(node.callee) ?? "";
  if (context.locals.has(name)) return [];

  const callee = source.bindings.has(name) ? valueBoundTo(source, name) : unwrap(node.callee);
  if (callee && isFunction(callee)) {
    if (callee.generator || (callee.async && !awaited) || entered.has(callee)) return [];
    entered.add(callee);
    const inner = { ...context, flow: { mayHaveLeft: false }, inCall: true };
    return stepsOf(callee.body, declaring(inner, [...callee.params, "id" in callee ? callee.id : null]));
  }
  if (isRequire(source, name, callee)) {
    return [{ kind: "load", by: "require", specifier: stringOf(node.arguments[0]), node, certain }];
  }
  if (name === "process.exit") return [{ kind: "exit", node, certain }];

  const outside = (awaited ? AWAITED_OUTSIDE_CALL : OUTSIDE_CALL).exec(name)?.[1];
  // Under a condition, such a call has usually been guarded by `existsSync`.
  return outside && certain ? [{ kind: "outside-call", name: outside, node, certain }] : [];
}

function valueBoundTo({ survey, bindings }: Source, name: string): Node | undefined {
  const node = survey.reassigned.has(name) ? undefined : bindings.get(name)?.node;
  if (node?.type !== "VariableDeclarator") return node;
  return node.init && node.id.type === "Identifier" ? unwrap(node.init) : undefined;
}

function isRequire({ format, bindings }: Source, name: string, callee: Node | undefined): boolean {
  if (callee?.type !== "CallExpression")
    return name === "require" && format === "commonjs" && !bindings.has(name);
  const [base] = callee.arguments;
  return (
    /(^|\.)createRequire$/.test(pathOf(callee.callee) ?? "") && !!base && pathOf(base) === "import.meta.url"
  );
}

function entering(context: Context, statements: Node[]): Context {
  return { ...context, locals: new Set([...context.locals, ...bindingsIn(statements).keys()]) };
}

function declaring(context: Context, patterns: (Node | null | undefined)[]): Context {
  const names = patterns.flatMap((pattern) => (pattern ? namesIn(pattern) : [])).map(({ name }) => name);
  return { ...context, locals: new Set([...context.locals, ...names]) };
}
