import JSON5 from "json5";
import { useState } from "react";
import { Field, Textarea } from "@/components/ui/field";
import type { Options } from "@/lib/settings";
import { caveatsOf, optionAt, parseJson5, same, typedOver, whyReserved } from "./option-edits";
import { rowsFor } from "./option-field";
import type { Draft } from "./use-draft";

interface OptionsTextProps {
  options: Options;
  formKeys: readonly string[];
  draft: Draft;
}

function parseOptions(
  text: string,
  stored: Options,
  formKeys: readonly string[],
): { options: Options } | { error: string } {
  const parsed = parseJson5(text, stored);
  if ("error" in parsed) return parsed;
  const { value } = parsed;
  if (value === null || typeof value !== "object" || Array.isArray(value)) {
    return { error: "The options must be one object: `{ key: … }`." };
  }
  const error = Object.keys(value)
    .map((key) => whyReserved(key, formKeys))
    .find(Boolean);
  return error ? { error } : { options: value };
}

function differingKeys(a: Options, b: Options): string[] {
  return Object.keys({ ...a, ...b }).filter((key) => !same(optionAt(a, key), optionAt(b, key)));
}

/** All the options as one JSON5 text. */
export function OptionsText({ options, formKeys, draft }: OptionsTextProps) {
  // Text that is still being typed, with the last options that it stood for.
  const [last, setLast] = useState<{ text: string; options: Options; error?: string }>();
  const typed = last && (last.error || differingKeys(last.options, options).length === 0) ? last : undefined;
  const text = typed?.text ?? JSON5.stringify(options, { space: 2, quote: '"' });

  function type(text: string) {
    // Compared with what the text said before, so that a key which the file has gained since is kept.
    const before = typed?.options ?? options;
    const parsed = parseOptions(text, draft.stored, formKeys);
    setLast({ text, options: before, ...parsed });
    draft.setFault("option text", "error" in parsed ? parsed.error : undefined);
    if ("error" in parsed) return;
    for (const key of differingKeys(before, parsed.options))
      draft.setOption(
        key,
        typedOver(optionAt(before, key), optionAt(parsed.options, key), optionAt(options, key)),
      );
  }

  const hints = [
    "Only the keys that you change are written. Comments are not saved.",
    ...caveatsOf(text, draft.stored),
  ];
  return (
    <Field label="Options as JSON5" hint={hints.join(" ")} error={typed?.error}>
      {(field) => (
        <Textarea
          {...field}
          rows={Math.max(4, rowsFor(text))}
          value={text}
          onChange={({ target }) => type(target.value)}
        />
      )}
    </Field>
  );
}
