import { isDeepStrictEqual } from "node:util";
import { parse } from "dotenv";
import { setVariable } from "../dotenv";
import { conflict, type Reversal } from "./reversal";
import { mergeBack } from "./text";

const variablesOf = (text: string) => new Map(Object.entries(parse(text)));

export function revertDotenv(reversal: Reversal): string {
  const { file, keep } = reversal;
  const [before, after] = [variablesOf(reversal.before), variablesOf(reversal.after)];
  const current = variablesOf(reversal.current);
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name) !== after.get(name) && before.get(name) !== current.get(name) && !keep([name]),
  );
  const edited = changed.find((name) => current.get(name) !== after.get(name));
  if (edited !== undefined) throw conflict(`\`${edited}\` in ${file} has been edited`);

  const byValue = changed.reduce(
    (text, name) => setVariable(text, name, before.get(name) ?? null),
    reversal.current,
  );
  // Merging the text also brings back comments, quotes and order, but only the values can vouch for it.
  const byText = reversal.current === reversal.after ? reversal.before : mergeBack(reversal);
  return typeof byText === "string" && isDeepStrictEqual(parse(byText), parse(byValue)) ? byText : byValue;
}
