import { useState } from "react";
import { PATTERN_OPTIONS, patternLists, withPatterns } from "@/lib/bootstrap";
import type { Options, OptionsFormProps } from "@/lib/settings";

export interface Row {
  id: number;
  /** As typed: it may be blank, or have spaces around it. */
  text: string;
}

const listsIn = (options: Options) => JSON.stringify(PATTERN_OPTIONS.map((option) => options[option]));
const textsOf = (rows: Row[]) => rows.map(({ text }) => text);

/** Rows that are still there keep their ids, and so the focus. */
function rowsOf(options: Options, earlier: Row[] = []): Row[] {
  const unused = new Set(earlier);
  const nextId = Math.max(-1, ...earlier.map(({ id }) => id)) + 1;
  const rows = (patternLists(options)[0]?.items ?? []).map(({ pattern }, index) => {
    const row = [...unused].find(({ text }) => text.trim() === pattern);
    if (row) unused.delete(row);
    return row ?? { id: nextId + index, text: pattern };
  });
  return [...rows, ...earlier.filter(({ text }) => !text.trim())];
}

/**
 * The form's rows, kept in step with the options. Edits are laid over `base`, the options before them, so
 * that clearing a field and typing again leaves the same list in force and the ignored ones as they were.
 */
export function useRows({ options, setOption }: OptionsFormProps) {
  const [base, setBase] = useState(options);
  const [rows, setRows] = useState(() => rowsOf(options));

  const changedElsewhere = listsIn(options) !== listsIn(withPatterns(base, textsOf(rows)));
  if (changedElsewhere) {
    setBase(options);
    if (withPatterns(options, textsOf(rows)) !== options) setRows(rowsOf(options, rows));
  }

  function change(next: Row[]) {
    setRows(next);
    const edited = withPatterns(base, textsOf(next));
    for (const option of PATTERN_OPTIONS) {
      if (edited[option] !== options[option]) setOption(option, edited[option]);
    }
  }

  return { base, rows, change };
}
