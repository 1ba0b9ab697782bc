import { useState, type ReactNode } from "react";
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
  /** Shown under the heading. */
  children?: ReactNode;
}

export function EnvironmentCard({ variables, outOfReach, draft, children }: EnvironmentCardProps) {
  const [pasting, setPasting] = useState(false);
  const own = variables.filter(({ unrelated }) => !unrelated);
  const shared = variables.filter(({ unrelated }) => unrelated);
  const list = (label: string, listed: Variable[]) => (
    <ul aria-label={label} className="divide-y">
      {listed.map((variable) => (
        <KnownVariable
          key={variable.name}
          variable={variable}
          isOutOfReach={outOfReach.includes(variable.name)}
          draft={draft}
        />
      ))}
    </ul>
  );
  return (
    <section className="card space-y-3 p-4">
      <h2 className="font-semibold">Environment</h2>
      {children}
      {own.length > 0 ? (
        <div className="-mt-2">{list("Environment", own)}</div>
      ) : (
        <p className="text-[13px] text-muted">
          This {draft.owner.noun} requires no variable, and its entry sets none.
        </p>
      )}
      {shared.length > 0 && (
        <details>
          <summary className="cursor-pointer text-[13px] text-muted">
            {shared.length} more in <code>.env</code> and <code>env.vars</code>, shared by all{" "}
            {draft.owner.noun}s
          </summary>
          {list(`Shared by all ${draft.owner.noun}s`, shared)}
        </details>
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
