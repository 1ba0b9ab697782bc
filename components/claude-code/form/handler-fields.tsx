import { useState } from "react";
import { Chip } from "@/components/ui/chip";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { defaultTimeout } from "@/lib/claude-code/events";
import { FORM_FIELDS, type FieldKey } from "@/lib/claude-code/form-fields";
import { HANDLERS } from "@/lib/claude-code/handlers";
import type { HookForm } from "@/lib/claude-code/hook-form";
import { CheckField } from "./check-field";
import type { FieldsProps } from "./trigger-fields";

const RARE: FieldKey[] = ["args", "shell", "onFailure", "statusMessage", "async", "asyncRewake", "once"];

export function HandlerFields({ form, edit }: FieldsProps) {
  const rare = form.fields.filter(({ key }) => RARE.includes(key));
  const [startsOpen] = useState(rare.some(({ text }) => text !== ""));
  const controls = (fields: HookForm["fields"]) =>
    fields.map((field) => <HandlerField key={field.key} field={field} form={form} edit={edit} />);

  return (
    <div>
      <Field label="Type">
        {(control) => (
          <Select {...control} value={form.type} onChange={({ target }) => edit({ type: target.value })}>
            {form.types.map((type) => (
              <option key={type} value={type}>
                {HANDLERS[type].label}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {controls(form.fields.filter((field) => !rare.includes(field)))}
      <details open={startsOpen}>
        <summary className="w-fit cursor-pointer text-xs font-medium">More options</summary>
        <div className="mt-3 space-y-3">{controls(rare)}</div>
      </details>
      {form.unknown.length > 0 && (
        <div role="group" aria-label="Other keys" className="space-y-1 text-xs">
          <p className="text-muted">
            <strong className="font-medium text-ink">Other keys.</strong> Hookscope does not know them for
            this type, and keeps them as they are.
          </p>
          <div className="flex flex-wrap gap-1.5">
            {form.unknown.map(([key, value]) => (
              <Chip key={key}>{`${key}: ${JSON.stringify(value)}`}</Chip>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}

function HandlerField({ field, form, edit }: FieldsProps & { field: HookForm["fields"][number] }) {
  const { key, text, fault, required } = field;
  const { label, control: kind, hint, placeholder, choices = {} } = FORM_FIELDS[key];
  if (kind === "flag")
    return (
      <CheckField
        label={label}
        hint={hint}
        checked={text === "true"}
        onChange={(on) => edit({ [key]: on ? "true" : "" })}
      />
    );

  const input = {
    value: text,
    onChange: ({ target }: { target: { value: string } }) => edit({ [key]: target.value }),
    "aria-required": required,
  };
  const example = key === "timeout" ? `${defaultTimeout(form.event, form.type)} by default` : placeholder;
  return (
    <Field label={label} hint={hint} error={fault}>
      {(control) =>
        kind === "choice" ? (
          <Select {...control} {...input}>
            {Object.entries({ [text]: text, ...choices }).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </Select>
        ) : kind === "lines" ? (
          <Textarea
            {...control}
            {...input}
            placeholder={example}
            className="field-sizing-content max-h-80 min-h-14"
          />
        ) : (
          <Input {...control} {...input} placeholder={example} className="font-mono text-[13px]" />
        )
      }
    </Field>
  );
}
