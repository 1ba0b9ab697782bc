import * as z from "zod";
import { resultOfExit, type Result } from "./result";

/** A hook's result in a transcript, with what says whose it is and which event it belongs to. */
export interface Finding {
  /** The same whenever the line is read. */
  id: string;
  time: number;
  event: string;
  agentId?: string;
  /** For an event with no tool call, an id that only its results share. */
  toolUseId?: string;
  /** Its command, URL or prompt, or else its `statusMessage`. Some records have none. */
  label?: string;
  /** It is of an HTTP or MCP hook. */
  remote?: boolean;
  /** It ran in the background, so its record comes long after its event. */
  async?: { toolName?: string };
  /** It was written once all of the event's hooks had returned, and not as this one did. */
  afterAll?: boolean;
  /** Its hook may have a record of its own too, in other words. */
  mayRepeat?: boolean;
  /** The hook's input, where the line itself holds that. Null where no line does. */
  input?: string | null;
  result: Result;
}

type Found = Omit<Finding, "id" | "time" | "agentId">;

const text = z.string().optional().catch(undefined);
const number = z.number().optional().catch(undefined);

const anyLine = z.object({ uuid: text, timestamp: z.iso.datetime({ offset: true }), agentId: text });

const attachmentLine = z.object({
  attachment: z.object({
    type: z.string(),
    hookEvent: z.string(),
    toolUseID: text,
    toolName: text,
    command: text,
    stdout: text,
    stderr: text,
    content: text,
    message: text,
    exitCode: number,
    durationMs: number,
    timedOut: z.boolean().optional(),
    timeoutMs: number,
    blockingError: z.object({ blockingError: z.string(), command: text }).optional(),
  }),
});

const summaryLine = z.object({
  subtype: z.literal("stop_hook_summary"),
  toolUseID: text,
  hookInfos: z.array(z.object({ command: text, durationMs: number })),
  hookErrors: z.array(z.string()).default([]),
  failedHookErrorIndexes: z.array(z.number()).default([]),
});

const refusedToolLine = z.object({
  permissionDecision: z.object({
    source: z.literal("hook"),
    decision: z.literal("reject"),
    reasonCode: text,
  }),
  message: z.object({ content: z.tuple([z.object({ tool_use_id: z.string(), content: z.string() })]) }),
});

const refusedPromptLine = z.object({
  content: z.string(),
  promptHookNotice: z.object({
    kind: text,
    // A stop by `"continue": false` names none.
    event: z.string().default("UserPromptSubmit"),
    reasonAt: z.number(),
    reasonEnd: number,
  }),
});

const feedbackLine = z.object({
  hookFeedback: z.object({ event: z.string(), text_at: z.number() }),
  message: z.object({ content: z.string() }),
});

const withoutFiller = (stderr: string) =>
  stderr.replace(/^Failed with non-blocking status code: /, "").replace(/^No stderr output$/, "");

/** After exit code 2, the message is `[command]: stderr`. A reason given in JSON stands alone. */
function blockOf(message: string, command?: string): Pick<Found, "label" | "result"> {
  const label = command ?? /^\[(.+?)\]: /s.exec(message)?.[1];
  const lead = `[${label}]: `;
  if (!message.startsWith(lead)) return { label, result: { outcome: "blocked", said: message } };
  const stderr = withoutFiller(message.slice(lead.length));
  return { label, result: { outcome: "blocked", said: stderr, stderr } };
}

function inAttachment({ attachment }: z.infer<typeof attachmentLine>): Found[] {
  const { type, hookEvent: event, toolUseID: toolUseId, command: label, blockingError } = attachment;
  const { exitCode, durationMs, stdout, timedOut, timeoutMs, toolName, content } = attachment;
  const stderr = withoutFiller((attachment.stderr ?? "").replace(`[${label}]: `, ""));
  // An HTTP hook's status stands in place of an exit code. When one fails, only the message may name it.
  const remote = label === undefined || (/^https?:/.test(label) && durationMs === undefined);
  const url = /^HTTP \d+ from (\S+)$/.exec(stderr)?.[1];
  const exit = { exitCode: remote ? undefined : exitCode, durationMs, stdout, stderr };
  const found = (result: Result): Found[] => [{ event, toolUseId, label: label ?? url, remote, result }];
  switch (type) {
    case "hook_success":
      return found(resultOfExit(event, exit));
    case "hook_non_blocking_error": {
      // After a reply that it cannot use, Claude Code notes an exit code of 1 whatever the real one was.
      const isReal = !remote && !/^(Hook )?JSON (output )?validation failed/.test(stderr);
      const code = isReal && exitCode ? { fault: `Exit code ${exitCode}` } : { exitCode: undefined };
      return found({
        ...exit,
        ...code,
        outcome: "error",
        said: stderr.split("\n\nThe hook's output was:")[0],
      });
    }
    case "hook_error_during_execution":
      return found({ outcome: "error", durationMs, said: content });
    case "hook_cancelled": {
      const limit = timeoutMs === undefined ? "" : ` after ${timeoutMs / 1000} s`;
      const fault = timedOut ? `Timed out${limit}` : `Cancelled${timedOut === false ? "" : " or timed out"}`;
      return found({ outcome: timedOut ? "timeout" : "error", durationMs, fault });
    }
    case "hook_blocking_error":
      return [{ event, toolUseId, ...blockOf(blockingError?.blockingError ?? "", blockingError?.command) }];
    case "hook_stopped_continuation":
      return [{ event, toolUseId, mayRepeat: true, ...blockOf(attachment.message ?? "") }];
    case "async_hook_response":
      return [
        { event, label, async: { toolName }, result: resultOfExit(event, { ...exit, exitCode }, false) },
      ];
    default:
      return [];
  }
}

/** It lists every hook that ran. One that failed has a record of its own, which outranks this. */
function inSummary(line: z.infer<typeof summaryLine>, event: string): Found[] {
  const blocks = line.hookErrors.filter((_, index) => !line.failedHookErrorIndexes.includes(index));
  const shared = { event, toolUseId: line.toolUseID, afterAll: true };
  return line.hookInfos.flatMap(({ command: label, durationMs }): Found[] => {
    const block = blocks.find((message) => message.startsWith(`[${label}]: `));
    if (block !== undefined) return [{ ...shared, ...blockOf(block, label) }];
    // Those with no duration have blocked, or are still running in the background.
    return durationMs === undefined ? [] : [{ ...shared, label, result: { outcome: "ok", durationMs } }];
  });
}

function foundIn(line: unknown, isSubagent: boolean): Found[] {
  const attached = attachmentLine.safeParse(line).data;
  if (attached) return inAttachment(attached);

  const summary = summaryLine.safeParse(line).data;
  if (summary) return inSummary(summary, isSubagent ? "SubagentStop" : "Stop");

  const tool = refusedToolLine.safeParse(line).data;
  if (tool) {
    const [{ tool_use_id: toolUseId, content }] = tool.message.content;
    const event = tool.permissionDecision.reasonCode?.replace(/^hook:/, "") ?? "PreToolUse";
    return [{ event, toolUseId, ...blockOf(content.replace(/^\w+:\S+ hook error: /, "")) }];
  }

  const prompt = refusedPromptLine.safeParse(line).data;
  if (prompt) {
    const { kind, event, reasonAt, reasonEnd } = prompt.promptHookNotice;
    // A stopped prompt has a line of its own. A blocked one follows the reason, unless the hook suppressed it.
    const quoted =
      reasonEnd === undefined ? null : prompt.content.slice(reasonEnd).replace(/^\s*Original prompt: /, "");
    const input = kind === "stopped" ? undefined : quoted;
    return [{ event, input, ...blockOf(prompt.content.slice(reasonAt, reasonEnd)) }];
  }

  const feedback = feedbackLine.safeParse(line).data;
  if (!feedback) return [];
  const { event, text_at: start } = feedback.hookFeedback;
  // A summary follows that tells the same, and a subagent's transcript has none.
  if (event === "Stop") return [];
  return [{ event, ...blockOf(feedback.message.content.slice(start)) }];
}

/** A line that lacks all of these need not be parsed. */
export const TELLS_OF_HOOKS =
  /"(hookEvent|stop_hook_summary|promptHookNotice|hookFeedback)"|"source":\s*"hook"/;

export function findingsIn(line: unknown): Finding[] {
  const head = anyLine.safeParse(line).data;
  if (!head) return [];
  const { timestamp, uuid = timestamp, agentId } = head;
  return foundIn(line, agentId !== undefined).map((found, index) => {
    return { ...found, id: `${uuid}/${index}`, time: Date.parse(timestamp), agentId };
  });
}
