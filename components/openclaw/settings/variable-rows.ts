import type { VariableEdit, VariablePlace } from "@/lib/intent";
import { VARIABLE_NAME } from "@/lib/settings";
import type { Problem } from "@/lib/problem";

export interface VariableRow extends VariableEdit {
  id: number;
  /** Where the value that this row replaces is stored. Choosing another place moves it. */
  from?: VariablePlace;
  /** The field that takes the focus. `value` means that the name was given, not typed. */
  start?: "name" | "value";
}

export type NewRow = Partial<Omit<VariableRow, "id">>;

export const PLACES: Record<VariablePlace, { label: string; hint: string }> = {
  entry: {
    label: "The hook’s entry",
    hint: "For this hook alone. It meets a requirement, but is not put in `process.env`.",
  },
  dotenv: { label: "The state folder’s .env", hint: "For the whole gateway, once you have restarted it." },
  vars: {
    label: "env.vars in the config",
    hint: "For the whole gateway. Saving restarts a running gateway by itself.",
  },
};

/** Whose variables are being edited. */
export interface Owner {
  noun: string;
  places: typeof PLACES;
}

export const MOVE_TO_DOTENV: NewRow = { from: "entry", place: "dotenv", start: "value" };

/** Those that the handler looks for in `process.env`, and that only its entry sets. */
export function variablesOutOfReach(problems: Problem[]): string[] {
  return problems.flatMap(({ code, fix }) =>
    code === "env-not-in-process" && fix && "settings" in fix ? (fix.settings.variable ?? []) : [],
  );
}

const isBlank = ({ name, value }: VariableRow) => name === "" && value === "";

export const holdsInput = (row: VariableRow) =>
  row.value !== "" || (row.name !== "" && row.start !== "value");

/** A new row takes over from one for the same variable and place. */
export function withRow(rows: VariableRow[], added: NewRow): VariableRow[] {
  const id = Math.max(0, ...rows.map((row) => row.id)) + 1;
  const row: VariableRow = { id, name: "", value: "", place: "entry", ...added };
  const isReplaced = ({ name, from, place }: VariableRow) =>
    name !== "" && name === row.name && (from ?? place) === (row.from ?? row.place);
  return [...rows.filter((old) => !isReplaced(old)), row];
}

export function nameFault({ id, name, place }: VariableRow, rows: VariableRow[]): string | null {
  if (name === "") return null;
  if (!VARIABLE_NAME.test(name))
    return `\`${name}\` is not a name: use letters, digits and \`_\`, and start with no digit.`;
  const isRepeated = rows.some((row) => row.id < id && row.name === name && row.place === place);
  return isRepeated ? `\`${name}\` has two rows for the same place. Remove one.` : null;
}

/** Why a row cannot be saved as it is, if it cannot. */
export function rowFault(row: VariableRow, rows: VariableRow[]): string | null {
  if (isBlank(row)) return null;
  if (row.name === "") return "A variable has no name. Name it, or remove its row.";
  return (
    nameFault(row, rows) ??
    (row.value === "" ? `\`${row.name}\` has no value. Type one, or remove its row.` : null)
  );
}

export function variableEdits(rows: VariableRow[]): VariableEdit[] {
  return rows
    .filter((row) => !isBlank(row) && !rowFault(row, rows))
    .flatMap(({ name, place, value, from }) => [
      ...(from && from !== place ? [{ name, place: from, value: null }] : []),
      { name, place, value },
    ]);
}
