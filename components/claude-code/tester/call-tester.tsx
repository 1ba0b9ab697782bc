"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { parseAsString, useQueryState } from "nuqs";
import { useId, useState } from "react";
import { useTRPC } from "@/components/api/client";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Loading } from "@/components/ui/states";
import { MAX_CALL_LENGTH, RULE_FIELDS } from "@/lib/claude-code/tester";
import { TOOL_NAMES } from "@/lib/claude-code/tools";
import { CallResult } from "./call-result";

const EXAMPLES = { command: "git push origin main", file_path: "src/app.ts" };

/** The tool is in the URL. The input is not, since a command may hold a secret. */
export function CallTester() {
  const [tool, setTool] = useQueryState("tool", parseAsString.withDefault(""));
  const [input, setInput] = useState("");
  const names = useId();
  const field = RULE_FIELDS.get(tool.trim());
  const isTooLong = input.length > MAX_CALL_LENGTH;
  const isAsked = tool.trim() !== "" && !isTooLong;
  const { data, error } = useQuery(
    useTRPC().claudeCode.tester.judge.queryOptions(isAsked ? { tool, input } : skipToken, {
      placeholderData: keepPreviousData,
      gcTime: 0,
      retry: false,
    }),
  );

  return (
    <section aria-label="Which hooks would run?" className="card @container">
      <div className="flex flex-wrap items-start gap-x-3 gap-y-2 p-3">
        <div className="basis-full @4xl:basis-64">
          <h2 className="font-semibold">Which hooks would run?</h2>
          <p className="text-xs text-muted">
            Try a tool call against every matcher and filter. Nothing is run.
          </p>
        </div>
        <Field label="Tool" className="grow basis-40">
          {(control) => (
            <Input
              {...control}
              list={names}
              value={tool}
              maxLength={200}
              placeholder="Bash, Edit, mcp__…"
              className="font-mono text-[13px]"
              onChange={({ target }) => void setTool(target.value)}
            />
          )}
        </Field>
        <datalist id={names}>
          {TOOL_NAMES.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Field
          label="Input"
          className="grow-3 basis-64"
          error={isTooLong ? `An input may have up to ${MAX_CALL_LENGTH} characters.` : error?.message}
        >
          {(control) => (
            <Textarea
              {...control}
              rows={1}
              value={input}
              placeholder={field ? EXAMPLES[field] : "A command, a file or JSON"}
              className="field-sizing-content max-h-40 resize-none py-1.25!"
              onChange={({ target }) => setInput(target.value)}
            />
          )}
        </Field>
      </div>
      {isAsked && !error && (data ? <CallResult verdict={data} /> : <Loading what="the hooks" />)}
    </section>
  );
}
