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
  const steps: Step[] = [];
  const entered = new Set<Node>();

  function visit(node: Node, context: Context): void {
    const certain = context.certain && !context.flow.mayHaveLeft;
    const visitAll = (nodes: (Node | null | undefined)[], inner = context) => {
      for (const child of nodes) if (child) visit(child, inner);
    };
    const maybe = () => ({ ...context, certain: false });

    switch (node.type) {
      case "ImportDeclaration":
      case "ExportSpecifier":
      case "ExportNamespaceSpecifier":
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
      case "TSEnumDeclaration":
      case "TSModuleDeclaration":
      case "TSImportEqualsDeclaration":
        return;
      case "Identifier":
        return read(node, context, certain);
      case "ObjectMethod":
      case "ClassMethod":
      case "ClassPrivateMethod":
        return visitAll(node.computed ? [node.key] : []);
      case "ClassProperty":
      case "ClassPrivateProperty":
        return visitAll(node.static ? [node.value] : []);
      case "ClassExpression":
      case "ClassDeclaration":
        return visitAll([node.superClass, node.body], declaring(context, node.id ? [node.id] : []));
      case "BlockStatement":
      case "StaticBlock":
        return visitAll(childrenOf(node), entering(context, node.body));
      case "VariableDeclarator":
        return visitAll([node.init]);
      case "TryStatement":
        if (!node.handler) return visitAll([node.block, node.finalizer]);
        visit(node.handler.body, declaring(maybe(), node.handler.param ? [node.handler.param] : []));
        return visitAll([node.finalizer]);
      case "IfStatement":
      case "ConditionalExpression": {
        const truth = truthOf(node.test, source);
        visit(node.test, context);
        if (truth === undefined) return visitAll([node.consequent, node.alternate], maybe());
        return visitAll([truth ? node.consequent : node.alternate]);
      }
      case "LogicalExpression": {
        const truth = node.operator === "??" ? undefined : truthOf(node.left, source);
        visit(node.left, context);
        if (truth === undefined) return visit(node.right, maybe());
        return visitAll(truth === (node.operator === "&&") ? [node.right] : []);
      }
      case "SwitchStatement":
        visit(node.discriminant, context);
        return visitAll(
          node.cases,
          entering(
            maybe(),
            node.cases.flatMap((branch) => branch.consequent),
          ),
        );
      case "ForInStatement":
      case "ForOfStatement":
        visit(node.right, context);
        return visit(node.body, entering(maybe(), [node.left]));
      case "ForStatement":
      case "WhileStatement":
      case "DoWhileStatement":
      case "LabeledStatement":
      case "OptionalCallExpression":
        return visitAll(childrenOf(node), entering(maybe(), childrenOf(node)));
      case "UnaryExpression":
        return visitAll(
          node.operator === "typeof" && unwrap(node.argument).type === "Identifier" ? [] : [node.argument],
        );
      case "AssignmentExpression": {
        // Outside strict mode, assigning to an unknown name declares it.
        const declares = source.format === "commonjs" && namesIn(node.left).length > 0;
        visitAll(declares ? [] : [node.left]);
        visit(node.right, node.operator === "=" ? context : maybe());
        steps.push({ kind: "assign", node, certain });
        return;
      }
      case "ReturnStatement":
        visitAll([node.argument]);
        context.flow.mayHaveLeft = true;
        return;
      case "ThrowStatement":
        steps.push({ kind: "throw", node, certain });
        return;
      case "AwaitExpression": {
        const awaited = unwrap(node.argument);
        if (awaited.type === "CallExpression") return call(awaited, { ...context, certain }, true);
        if (awaited.type !== "ImportExpression") return visit(awaited, context);
        steps.push({
          kind: "load",
          by: "import",
          specifier: stringOf(awaited.source),
          node: awaited,
          certain,
        });
        return;
      }
      case "CallExpression":
        return call(node, { ...context, certain }, false);
      default:
        return visitAll(childrenOf(node));
    }
  }

  function read(node: Identifier, { locals, inCall }: Context, certain: boolean): void {
    const { name } = node;
    if (locals.has(name) || source.survey.hoisted.has(name)) return;
    const declared = source.bindings.get(name)?.node;
    if (!declared) steps.push({ kind: "undeclared", name, node, certain });
    else if (!inCall && /^(VariableDeclarator|ClassDeclaration)$/.test(declared.type)) {
      if ((node.start ?? 0) < (declared.start ?? 0)) steps.push({ kind: "too-early", name, node, certain });
    }
  }

  function call(node: CallExpression, context: Context, awaited: boolean): void {
    for (const child of childrenOf(node)) visit(child, context);
    const { certain } = context;
    const name = pathOf(node.callee) ?? "";
    if (context.locals.has(name)) return;

    const outside = (awaited ? AWAITED_OUTSIDE_CALL : OUTSIDE_CALL).exec(name)?.[1];
    const callee = source.bindings.has(name) ? valueBoundTo(name) : unwrap(node.callee);
    if (callee && isFunction(callee)) {
      if (callee.generator || (callee.async && !awaited) || entered.has(callee)) return;
      entered.add(callee);
      const own = [...callee.params, ...("id" in callee && callee.id ? [callee.id] : [])];
      const inner = declaring({ ...context, flow: { mayHaveLeft: false }, inCall: true }, own);
      visit(callee.body, declaring(inner, [{ type: "Identifier", name: "arguments" }]));
    } else if (isRequire(name, callee)) {
      steps.push({ kind: "load", by: "require", specifier: stringOf(node.arguments[0]), node, certain });
    } else if (name === "process.exit") steps.push({ kind: "exit", node, certain });
    // Under a condition, such a call has usually been guarded by `existsSync`.
    else if (outside && certain) steps.push({ kind: "outside-call", name: outside, node, certain });
  }

  function valueBoundTo(name: string): Node | undefined {
    const node = source.survey.reassigned.has(name) ? undefined : source.bindings.get(name)?.node;
    if (node?.type !== "VariableDeclarator") return node;
    return node.init && node.id.type === "Identifier" ? unwrap(node.init) : undefined;
  }

  function isRequire(name: string, callee: Node | undefined): boolean {
    if (callee?.type !== "CallExpression") {
      return name === "require" && source.format === "commonjs" && !source.bindings.has(name);
    }
    const base = callee.arguments[0];
    return (
      /(^|\.)createRequire$/.test(pathOf(callee.callee) ?? "") && !!base && pathOf(base) === "import.meta.url"
    );
  }

  visit(source.program, { locals: new Set(), certain: true, flow: { mayHaveLeft: false }, inCall: false });
  return steps;
}

function entering(context: Context, statements: Node[]): Context {
  return { ...context, locals: new Set([...context.locals, ...bindingsIn(statements).keys()]) };
}

function declaring(context: Context, patterns: Node[]): Context {
  const names = patterns.flatMap(namesIn).map(({ name }) => name);
  return { ...context, locals: new Set([...context.locals, ...names]) };
}
