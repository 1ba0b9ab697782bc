/** `maybe`: files cannot tell. */
export type Likelihood = "yes" | "maybe" | "no";

export interface Judgement {
  runs: Likelihood;
  /** One or two sentences, with code in backticks and secrets masked. */
  reason: string;
}

/** A hook on an event, and whether it would run for one input. */
export interface Candidate extends Judgement {
  id: string;
  name: string;
}

/** The field that `if` rules read, for the tools whose rules are known. */
export const RULE_FIELDS: ReadonlyMap<string, "command" | "file_path"> = new Map([
  ["Bash", "command"],
  ["Read", "file_path"],
  ["Edit", "file_path"],
  ["Write", "file_path"],
]);
