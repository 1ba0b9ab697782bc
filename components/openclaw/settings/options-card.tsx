import { useState, type SyntheticEvent } from "react";
import { Button, ButtonGroup } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import type { Json } from "@/lib/settings";
import { whyReserved } from "./option-edits";
import { OptionField } from "./option-field";
import { OptionsText } from "./options-text";
import type { Draft } from "./use-draft";

const BLANKS: Record<string, Json> = { Text: "", Number: 0, Switch: false, List: [], Object: {} };

interface OptionsCardProps {
  draft: Draft;
  /** The options that a form of their own edits. */
  formKeys: readonly string[];
}

export function OptionsCard({ draft, formKeys }: OptionsCardProps) {
  const [asText, setAsText] = useState(false);
  const [added, setAdded] = useState<string>();
  const entries = Object.entries(draft.options).filter(([key]) => !formKeys.includes(key));
  // The other view could not show text that does not parse.
  const isStuck = [...draft.faults.keys()].some((field) => field.startsWith("option "));

  function show(text: boolean) {
    setAsText(text);
    setAdded(undefined);
  }

  return (
    <section className="card space-y-3 p-4">
      <div className="flex items-center justify-between gap-3">
        <h2 className="font-semibold">{formKeys.length > 0 ? "Other options" : "Options"}</h2>
        <ButtonGroup label="Edit as">
          <Button aria-pressed={!asText} disabled={isStuck && asText} onClick={() => show(false)}>
            Fields
          </Button>
          <Button aria-pressed={asText} disabled={isStuck && !asText} onClick={() => show(true)}>
            JSON5
          </Button>
        </ButtonGroup>
      </div>
      {asText ? (
        <OptionsText options={Object.fromEntries(entries)} formKeys={formKeys} draft={draft} />
      ) : (
        <>
          {entries.length === 0 && (
            <p className="text-[13px] text-muted">
              None is set. A hook’s HOOK.md usually says which it reads.
            </p>
          )}
          {entries.map(([name, value]) => (
            <OptionField key={name} name={name} value={value} draft={draft} autoFocus={name === added} />
          ))}
          <NewOption draft={draft} formKeys={formKeys} onAdded={setAdded} />
        </>
      )}
    </section>
  );
}

function NewOption({ draft, formKeys, onAdded }: OptionsCardProps & { onAdded: (key: string) => void }) {
  const [name, setName] = useState("");
  const [type, setType] = useState("Text");
  const key = name.trim();
  const error =
    whyReserved(key, formKeys) ?? (Object.hasOwn(draft.options, key) ? `\`${key}\` is already there.` : null);

  function rename(name: string) {
    setName(name);
    draft.setFault(
      "option to add",
      name.trim() ? `\`${name.trim()}\` is not added yet. Choose Add option, or clear its name.` : undefined,
    );
  }

  function add(event: SyntheticEvent) {
    event.preventDefault();
    draft.setOption(key, BLANKS[type]);
    onAdded(key);
    rename("");
  }

  return (
    <form onSubmit={add} className="flex flex-wrap items-start gap-2 border-t pt-3">
      <Field label="New option" error={error} className="flex-1 basis-24">
        {(field) => (
          <Input
            {...field}
            placeholder="Its key"
            maxLength={1000}
            value={name}
            onChange={({ target }) => rename(target.value)}
          />
        )}
      </Field>
      <Field label="Kind" className="w-24 sm:w-28">
        {(field) => (
          <Select {...field} value={type} onChange={({ target }) => setType(target.value)}>
            {Object.keys(BLANKS).map((type) => (
              <option key={type}>{type}</option>
            ))}
          </Select>
        )}
      </Field>
      <Button type="submit" className="mt-5" disabled={key === "" || error !== null}>
        Add option
      </Button>
    </form>
  );
}
