import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";
import { Field, Select } from "@/components/ui/field";
import { EDITABLE_SCOPES, isEditableScope, SCOPE_FACTS } from "@/lib/claude-code/handlers";
import type { EditableScope, Scope } from "@/lib/claude-code/handlers";

interface ScopeFieldProps {
  value: Scope;
  onChange: (scope: EditableScope) => void;
  /** Whether saving takes the hook out of another file. */
  moves?: boolean;
}

export function ScopeField({ value, onChange, moves }: ScopeFieldProps) {
  const files = useQuery(useTRPC().claudeCode.form.files.queryOptions()).data;
  const file = isEditableScope(value) ? files?.[value] : undefined;
  return (
    <Field label="Scope" hint={file && `${moves ? "Moves to" : "Kept in"} \`${file}\`.`}>
      {(control) => (
        <Select
          {...control}
          value={value}
          onChange={(event) => onChange(event.target.value as EditableScope)}
        >
          {(isEditableScope(value) ? EDITABLE_SCOPES : [value]).map((scope) => (
            <option key={scope} value={scope}>
              {`${SCOPE_FACTS[scope].label} · ${SCOPE_FACTS[scope].reach}`}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}
