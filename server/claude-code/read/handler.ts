import * as z from "zod";
import { HANDLER_TYPES, isHandlerType, type HandlerType } from "@/lib/claude-code/handlers";
import { code, codeList, didYouMean } from "@/server/wording";
import type { Flaw, JsonPath } from "../model";
import { isFields, kindOf, KINDS } from "./values";

// Each error is what the field must be.
const text = z.string("text");
const flag = z.boolean("`true` or `false`, without quotes").optional();
const texts = z.array(z.string("a list of texts"), "a list of texts").optional();
const note = z.string("text").min(1, "text that is not empty").optional();
const oneOf = (...values: string[]) => z.enum(values, codeList(values, "or")).optional();
const onFailure = oneOf("continue", "block");

const common = z.object({
  if: text.optional(),
  timeout: z.number("a number of seconds, without quotes").positive("above 0").optional(),
  statusMessage: text.optional(),
  once: flag,
});

const SCHEMAS: Record<HandlerType, z.ZodType> = {
  command: common.extend({
    command: text,
    args: texts,
    shell: oneOf("bash", "powershell"),
    onFailure,
    async: flag,
    asyncRewake: flag,
    holdsTools: flag,
    rewakeMessage: note,
    rewakeSummary: note,
  }),
  http: common.extend({
    url: z.url("a whole URL, such as `http://localhost:8080/hook`"),
    headers: z.record(z.string(), z.string("an object of texts"), "an object of texts").optional(),
    allowedEnvVars: texts,
    onFailure,
  }),
  // Here, any `onFailure` but `continue` means `block`.
  mcp_tool: common.extend({
    server: text,
    tool: text,
    input: z.record(z.string(), z.unknown(), "an object").optional(),
  }),
  prompt: common.extend({ prompt: text, model: text.optional(), continueOnBlock: flag }),
  agent: common.extend({ prompt: text, model: text.optional() }),
};

/** Why Claude Code would not load this handler. `at` is where it stands. */
export function handlerFlaw(handler: unknown, at: JsonPath = []): Flaw | undefined {
  if (!isFields(handler)) {
    const message = `A hook must be an object with a \`type\`, and this is ${KINDS[kindOf(handler)]}.`;
    return { cause: "wrong-shape", message, jsonPath: at };
  }
  const { type } = handler;
  if (!isHandlerType(type)) {
    const hint = typeof type === "string" ? didYouMean(type, HANDLER_TYPES) : "";
    const message = `\`type\` ${type === undefined ? "is missing. It " : ""}must be ${codeList(HANDLER_TYPES, "or")}.${hint}`;
    return { cause: "unknown-type", message, jsonPath: [...at, "type"] };
  }
  const issue = SCHEMAS[type].safeParse(handler).error?.issues[0];
  if (!issue) return undefined;
  const field = String(issue.path[0]);
  const message =
    field in handler
      ? `${code(field)} must be ${issue.message}.`
      : `A hook of type ${code(type)} needs ${code(field)}.`;
  return { cause: "bad-field", message, jsonPath: [...at, field] };
}

export const looksLikeHandler = (value: object) =>
  ["type", "command", "url", "prompt"].some((key) => key in value);
