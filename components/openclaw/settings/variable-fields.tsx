import { TriangleAlert, X } from "lucide-react";
import { Banner } from "@/components/ui/banner";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import { variablePlace } from "@/lib/intent";
import { SecretInput } from "./secret-input";
import type { Draft } from "./use-draft";
import { nameFault, type NewRow, type VariableRow } from "./variable-rows";

interface VariableFieldsProps {
  row: VariableRow;
  readFromProcess: boolean;
  draft: Draft;
}

export function VariableFields({ row, readFromProcess, draft }: VariableFieldsProps) {
  const edit = (edit: NewRow) => draft.editRow(row.id, edit);
  const { places } = draft.owner;
  const value = row.value ?? "";
  // Such a value comes from the process, which therefore has it.
  const refersToItself = value === `\${${row.name}}`;
  const isLiteralReference = row.place === "dotenv" && /\$\{\w+\}/.test(value);
  return (
    <div role="group" aria-label={row.name || "New row"} className="space-y-2 rounded-lg border p-3">
      <div className="flex items-start gap-1">
        <div className="grid min-w-0 flex-1 gap-2 sm:grid-cols-2 xl:grid-cols-[1fr_1fr_13rem]">
          <Field label="Variable" error={nameFault(row, draft.rows)}>
            {(field) => (
              <Input
                {...field}
                autoFocus={row.start === "name"}
                readOnly={row.from !== undefined}
                maxLength={200}
                className="font-mono text-[13px]"
                value={row.name}
                onChange={({ target }) => edit({ name: target.value.trim() })}
              />
            )}
          </Field>
          <Field label="Value">
            {(field) => (
              <SecretInput
                {...field}
                autoFocus={row.start === "value"}
                placeholder={row.place === "dotenv" ? "Text" : "Text, or a ${VAR} reference"}
                value={value}
                onChange={({ target }) => edit({ value: target.value })}
              />
            )}
          </Field>
          <Field label="Store in">
            {(field) => (
              <Select
                {...field}
                value={row.place}
                onChange={({ target }) => edit({ place: variablePlace.parse(target.value) })}
              >
                {variablePlace.options.map((place) => (
                  <option key={place} value={place}>
                    {places[place].label}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        </div>
        <div className="mt-5">
          <IconButton icon={X} label="Remove this row" onClick={() => draft.dropRow(row)} />
        </div>
      </div>
      {readFromProcess && row.place === "entry" && !refersToItself ? (
        <OutOfReach name={row.name} onMove={() => edit({ place: "dotenv" })} />
      ) : (
        <p className="text-xs text-muted">
          <Text>{places[row.place].hint}</Text>
        </p>
      )}
      {isLiteralReference && (
        <p className="text-xs text-warning">
          <Text>{"A `.env` file keeps `${…}` as plain text. A reference works only in the config."}</Text>
        </p>
      )}
    </div>
  );
}

export function OutOfReach({ name, onMove }: { name: string; onMove: () => void }) {
  return (
    <Banner tone="warning" icon={TriangleAlert} title="The handler will not see it">
      <Text>{`It reads \`process.env.${name}\`, and an entry's \`env\` never reaches \`process.env\`.`}</Text>
      <div className="mt-1.5">
        <Button onClick={onMove}>Move to .env</Button>
      </div>
    </Banner>
  );
}
