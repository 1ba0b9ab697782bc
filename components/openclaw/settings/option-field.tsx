import JSON5 from "json5";
import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Toggle } from "@/components/ui/toggle";
import { MASK, type Json } from "@/lib/settings";
import { caveatsOf, optionAt, parseJson5, parseNumber, same, typedOver } from "./option-edits";
import { SecretInput } from "./secret-input";
import type { Draft } from "./use-draft";

interface OptionFieldProps {
  name: string;
  value: Json;
  draft: Draft;
  autoFocus: boolean;
}

export function OptionField({ name, value, draft, autoFocus }: OptionFieldProps) {
  // Text that is still being typed, with the last value that it stood for.
  const [last, setLast] = useState<{ text: string; value: Json; error?: string; isNumber: boolean }>();
  const typed = last && (last.error || same(last.value, value)) ? last : undefined;
  const isNumber = typed?.isNumber ?? typeof value === "number";
  const text = typed?.text ?? JSON5.stringify(value, { space: 2, quote: '"' });
  const stored = optionAt(draft.stored, name);
  const set = (value: Json | undefined) => draft.setOption(name, value);
  const setFault = (error?: string) => draft.setFault(`option ${name}`, error && `\`${name}\`: ${error}`);

  function type(text: string) {
    const before = typed ? typed.value : value;
    const parsed = (isNumber ? parseNumber : parseJson5)(text, stored);
    setLast({ text, value: before, isNumber, ...parsed });
    setFault("error" in parsed ? parsed.error : undefined);
    if ("value" in parsed) set(typedOver(before, parsed.value, value));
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
    if (!typed && typeof value === "string" && stored === MASK) {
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

  const hints =
    typeof value === "object"
      ? ["JSON5. Comments are not saved.", ...caveatsOf(text, stored)]
      : isNumber
        ? caveatsOf(text, stored)
        : [];
  return (
    <div className="flex items-start gap-1">
      <Field
        label={<code>{name}</code>}
        hint={hints.join(" ") || undefined}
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
