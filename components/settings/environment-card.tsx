import { useState } from "react";
import { Button } from "@/components/ui/button";
import type { Variable } from "@/lib/settings";
import { KnownVariable } from "./known-variable";
import { PasteDotenv } from "./paste-dotenv";
import type { Draft } from "./use-draft";
import { VariableFields } from "./variable-fields";

interface EnvironmentCardProps {
  variables: Variable[];
  outOfReach: string[];
  draft: Draft;
}

export function EnvironmentCard({ variables, outOfReach, draft }: EnvironmentCardProps) {
  const [pasting, setPasting] = useState(false);
  return (
    <section className="card space-y-3 p-4">
      <h2 className="font-semibold">Environment</h2>
      {variables.length > 0 ? (
        <ul aria-label="Environment" className="-mt-2 divide-y">
          {variables.map((variable) => (
            <KnownVariable
              key={variable.name}
              variable={variable}
              isOutOfReach={outOfReach.includes(variable.name)}
              draft={draft}
            />
          ))}
        </ul>
      ) : (
        <p className="text-[13px] text-muted">This hook requires no variable, and its entry sets none.</p>
      )}
      {draft.rows
        .filter(({ value }) => value !== null)
        .map((row) => (
          <VariableFields
            key={row.id}
            row={row}
            readFromProcess={variables.some(
              ({ name, readFromProcess }) => name === row.name && readFromProcess,
            )}
            draft={draft}
          />
        ))}
      {pasting ? (
        <PasteDotenv draft={draft} onClose={() => setPasting(false)} />
      ) : (
        <div className="flex gap-2">
          <Button onClick={() => draft.addRow({ start: "name" })}>Add variable</Button>
          <Button onClick={() => setPasting(true)}>Paste a .env</Button>
        </div>
      )}
    </section>
  );
}
