import { Chip } from "@/components/ui/chip";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { FROM_ENTRY, type Variable } from "@/lib/settings";
import type { Draft } from "./use-draft";
import { OutOfReach } from "./variable-fields";
import { MOVE_TO_DOTENV } from "./variable-rows";

interface KnownVariableProps {
  variable: Variable;
  isOutOfReach: boolean;
  draft: Draft;
}

/** A variable that the hook needs, reads or is given, and the places that hold it. */
export function KnownVariable({ variable, isOutOfReach, draft }: KnownVariableProps) {
  const { name, required, readFromProcess, satisfiedFrom, stored } = variable;
  const { places } = draft.owner;
  const rows = draft.rows.filter((row) => row.name === name);
  return (
    <li className="space-y-1.5 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2">
        <ToneIcon tone={isOutOfReach ? "warning" : satisfiedFrom ? "good" : required ? "bad" : "off"} />
        <code className="text-[13px] font-medium">{name}</code>
        <span className="flex-1 basis-40 text-xs text-muted">
          {required ? "Required · " : readFromProcess && "Read by the handler · "}
          <Text>{standingOf(variable)}</Text>
        </span>
        {stored.length + rows.length === 0 && (
          <Action verb="Set" of={name} onClick={() => draft.addRow({ name, start: "value" })} />
        )}
      </div>
      {stored.map(({ place, reference }) => {
        const row = rows.find((row) => (row.from ?? row.place) === place);
        const of = `${name} in ${places[place].label}`;
        return (
          <div key={place} className="flex flex-wrap items-center gap-x-3 pl-5.5 text-xs text-muted">
            <span className="flex-1 basis-40">
              {places[place].label}: {reference ? <Chip>{reference}</Chip> : "stored, and never shown"}
            </span>
            {row ? (
              <>
                <span>{row.value === null ? "Will be removed" : "Being changed below"}</span>
                <Action verb="Keep" of={of} onClick={() => draft.dropRow(row)} />
              </>
            ) : (
              <>
                <Action
                  verb="Change"
                  of={of}
                  onClick={() => draft.addRow({ name, place, from: place, start: "value" })}
                />
                <Action verb="Remove" of={of} onClick={() => draft.addRow({ name, place, value: null })} />
              </>
            )}
          </div>
        );
      })}
      {isOutOfReach && rows.length === 0 && (
        <OutOfReach name={name} onMove={() => draft.addRow({ name, ...MOVE_TO_DOTENV })} />
      )}
    </li>
  );
}

function standingOf({ satisfiedFrom, stored }: Variable): string {
  if (!satisfiedFrom) return "Not set";
  const isSaidBelow = stored.length === 1 && satisfiedFrom === FROM_ENTRY;
  return isSaidBelow ? "Set" : `Set, from ${satisfiedFrom}`;
}

function Action({ verb, of, onClick }: { verb: string; of: string; onClick: () => void }) {
  return (
    <button type="button" className="link relative py-1 text-xs" onClick={onClick}>
      {verb} <span className="sr-only">{of}</span>
    </button>
  );
}
