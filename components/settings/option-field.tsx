import JSON5 from "json5";
import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Toggle } from "@/components/ui/toggle";
import { MASK, type Json } from "@/lib/settings";
import { optionAt, parseJson5, same, type Parsed } from "./option-edits";
import { SecretInput } from "./secret-input";
import type { Draft } from "./use-draft";

interface OptionFieldProps {
  name: string;
  value: Json;
  draft: Draft;
  autoFocus: boolean;
}

function parseNumber(text: string): Parsed {
  const value = Number(text);
  return text.trim() !== "" && Number.isFinite(value) ? { value } : { error: "Type a number." };
}

export function OptionField({ name, value, draft, autoFocus }: OptionFieldProps) {
  // Text that is still being typed, with the last value that it stood for.
  const [last, setLast] = useState<{ text: string; value: Json; error?: string; isNumber: boolean }>();
  const typed = last && (last.error || same(last.value, value)) ? last : undefined;
  const isNumber = typed?.isNumber ?? typeof value === "number";
  const text = typed?.text ?? JSON5.stringify(value, { space: 2, quote: '"' });
  const set = (value: Json | undefined) => draft.setOption(name, value);
  const setFault = (error?: string) => draft.setFault(`option ${name}`, error && `\`${name}\`: ${error}`);

  function type(text: string) {
    const parsed = isNumber ? parseNumber(text) : parseJson5(text);
    setLast({ text, value, isNumber, ...parsed });
    setFault("error" in parsed ? parsed.error : undefined);
    if ("value" in parsed) set(parsed.value);
  }

  function control(field: object) {
    const props = { ...field, autoFocus };
    if (isNumber) {
      return (
        <Input
          {...props}
          inputMode="decimal"
          className="max-w-48"
          value={text}
          onChange={({ target }) => type(target.value)}
        />
      );
    }
    if (!typed && typeof value === "boolean")
      return <Toggle {...props} checked={value} onCheckedChange={set} />;
    if (!typed && typeof value === "string" && optionAt(draft.stored, name) === MASK) {
      return (
        <SecretInput
          {...props}
          placeholder="Stored, and never shown. Type to replace it."
          value={value === MASK ? "" : value}
          onChange={({ target }) => set(target.value || MASK)}
        />
      );
    }
    if (!typed && typeof value === "string") {
      // Not an input, which would drop the line breaks of a stored text.
      return (
        <Textarea
          {...props}
          rows={rowsFor(value)}
          className="field-sizing-content max-h-80 resize-none"
          value={value}
          onChange={({ target }) => set(target.value)}
        />
      );
    }
    return (
      <Textarea {...props} rows={rowsFor(text)} value={text} onChange={({ target }) => type(target.value)} />
    );
  }

  const hint = text.includes(MASK) ? `JSON5. \`${MASK}\` keeps the secret that is stored there.` : "JSON5";
  return (
    <div className="flex items-start gap-1">
      <Field
        label={<code>{name}</code>}
        hint={typeof value === "object" ? hint : undefined}
        error={typed?.error}
        className="flex-1"
      >
        {control}
      </Field>
      <div className="mt-5">
        <IconButton
          icon={X}
          label={`Remove ${name}`}
          onClick={() => {
            setFault();
            set(undefined);
          }}
        />
      </div>
    </div>
  );
}

export function rowsFor(text: string): number {
  return Math.min(text.split("\n").length, 16);
}
