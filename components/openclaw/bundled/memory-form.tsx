import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { parseNumber, same } from "@/components/openclaw/settings/option-edits";
import type { Draft } from "@/components/openclaw/settings/use-draft";
import { Field, Input, Select } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { DEFAULT_MESSAGES, memoryOptionFaults } from "@/lib/bundled";
import type { Json, OptionsFormProps } from "@/lib/settings";
import { Panel } from "@/components/ui/panel";

export function MemoryForm({ options, setOption, setFault }: OptionsFormProps & Pick<Draft, "setFault">) {
  const { messages, llmSlug, model } = options;
  const models = useQuery(useTRPC().bundled.models.queryOptions()).data;
  const readOnly = Boolean(useStatus()?.readOnly);
  const suggestions = useId();
  // Text that is still being typed, with the last value that it stood for.
  const [last, setLast] = useState<{ text: string; value: Json | undefined; error?: string }>();
  const typed = last && (last.error || same(last.value, messages)) ? last : undefined;

  function typeMessages(text: string) {
    const parsed = text.trim() ? parseNumber(text) : { value: undefined };
    const error = "error" in parsed ? "Type a number, such as 25." : undefined;
    setLast({ text, value: messages, ...parsed, error });
    setFault("messages", error && `\`messages\`: ${error}`);
    if ("value" in parsed) setOption("messages", parsed.value);
  }

  return (
    <Panel title="Options">
      <fieldset disabled={readOnly} className="min-w-0 space-y-3">
        <div className="grid gap-3 @2xl:grid-cols-[2fr_2fr_3fr]">
          <Field
            label="Messages to keep"
            hint="`messages`: how many of the session’s last messages go into the file."
            error={typed?.error}
          >
            {(control) => (
              <Input
                {...control}
                inputMode="numeric"
                placeholder={`Default: ${DEFAULT_MESSAGES}`}
                value={typed?.text ?? (typeof messages === "number" ? messages : "")}
                onChange={({ target }) => typeMessages(target.value)}
              />
            )}
          </Field>
          <Field
            label="File names"
            hint="`llmSlug`: naming by topic costs one model call for each conversation saved."
          >
            {(control) => (
              <Select
                {...control}
                value={typeof llmSlug === "boolean" ? String(llmSlug) : ""}
                onChange={({ target }) =>
                  setOption("llmSlug", target.value ? target.value === "true" : undefined)
                }
              >
                <option value="">Default: by time</option>
                <option value="true">By topic, from a model</option>
                <option value="false">By time</option>
              </Select>
            )}
          </Field>
          <Field
            label="Model"
            hint="`model`: an alias, a model’s id or `provider/model`. Used only for naming by topic."
          >
            {(control) => (
              <Input
                {...control}
                list={suggestions}
                placeholder={`Default: ${models?.primary ?? "the agent’s model"}`}
                value={typeof model === "string" ? model : ""}
                onChange={({ target }) => setOption("model", target.value.trim() ? target.value : undefined)}
              />
            )}
          </Field>
          <datalist id={suggestions}>
            {models?.suggestions.map(({ value, aliasOf }) => (
              <option key={value} value={value} label={aliasOf ? `Alias of ${aliasOf}` : undefined} />
            ))}
          </datalist>
        </div>
        {memoryOptionFaults(options).map(({ key, message }) => (
          <p key={key} role="status" className="flex gap-1.5 text-xs text-warning">
            <ToneIcon tone="warning" className="mt-px" />
            <span>
              <Text>{message}</Text>{" "}
              {!readOnly && (
                <button type="button" className="link" onClick={() => setOption(key, undefined)}>
                  Remove {key}
                </button>
              )}
            </span>
          </p>
        ))}
      </fieldset>
    </Panel>
  );
}
