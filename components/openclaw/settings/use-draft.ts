import { useQueryState } from "nuqs";
import { useState } from "react";
import { detailParams } from "@/components/hooks/search-params";
import type { Json, Options } from "@/lib/settings";
import { layOver, withEdit, type OptionEdits } from "./option-edits";
import {
  holdsInput,
  MOVE_TO_DOTENV,
  PLACES,
  rowFault,
  variableEdits,
  withRow,
  type NewRow,
  type Owner,
  type VariableRow,
} from "./variable-rows";

export type Draft = ReturnType<typeof useDraft>;

const HOOK: Owner = { noun: "hook", places: PLACES };

/** All that is typed on the Settings tab. It holds edits, not copies, so the files may change under it. */
export function useDraft(stored: Options, outOfReach: string[], owner: Owner = HOOK) {
  const [edits, setEdits] = useState<OptionEdits>(new Map());
  const [rows, setRows] = useState<VariableRow[]>([]);
  const [bootFiles, setBootFiles] = useState<ReadonlyMap<string, string>>(new Map());
  const [faults, setFaults] = useState<ReadonlyMap<string, string>>(new Map());
  const [generation, setGeneration] = useState(0);

  const [asked, setAsked] = useQueryState("variable", detailParams.variable);
  const [answered, setAnswered] = useState<string | null>(null);
  if (asked !== answered) {
    setAnswered(asked);
    if (asked && !rows.some(({ name }) => name === asked))
      setRows(
        withRow(rows, { name: asked, start: "value", ...(outOfReach.includes(asked) && MOVE_TO_DOTENV) }),
      );
  }

  const { options, set, remove, merged, overtaken } = layOver(stored, edits);
  const optionsEdited = Object.keys(set).length + remove.length > 0;
  return {
    owner,
    stored,
    options,
    merged,
    overtaken,
    rows,
    faults,
    /** A key for the forms, which keep half-typed text of their own. */
    generation,
    change: { set, remove, variables: variableEdits(rows), bootFiles: Object.fromEntries(bootFiles) },
    dirty: optionsEdited || bootFiles.size > 0 || faults.size > 0 || rows.some(holdsInput),
    blocked: [...faults.values(), ...rows.map((row) => rowFault(row, rows))].find(Boolean),

    setOption: (key: string, value: Json | undefined) =>
      setEdits((edits) => withEdit(edits, stored, key, value)),
    setBootFile: (agent: string, text: string | undefined) =>
      setBootFiles((files) => put(files, agent, text)),
    /** Marks a field whose text is not part of the change yet, so that saving cannot pass it over. */
    setFault: (field: string, fault: string | undefined) => setFaults((faults) => put(faults, field, fault)),
    addRow: (row: NewRow) => setRows((rows) => withRow(rows, row)),
    editRow: (id: number, edit: NewRow) =>
      setRows((rows) => rows.map((row) => (row.id === id ? { ...row, ...edit } : row))),
    dropRow: ({ id, name }: VariableRow) => {
      setRows((rows) => rows.filter((row) => row.id !== id));
      if (name === asked) void setAsked(null);
    },
    reset: () => {
      setEdits(new Map());
      setRows([]);
      setBootFiles(new Map());
      setFaults(new Map());
      setGeneration((last) => last + 1);
      if (asked) void setAsked(null);
    },
  };
}

function put(map: ReadonlyMap<string, string>, key: string, value: string | undefined) {
  const next = new Map(map);
  if (value === undefined) next.delete(key);
  else next.set(key, value);
  return next;
}
