import type { TestReplay } from "@/lib/test-run";
import type { SavedInputs } from "@/server/workbench/saved-inputs";
import type { TestOptions } from "./commands";
import { plain } from "./terminal";

interface Bench {
  inputs: SavedInputs;
  replay(rowId: number): Promise<TestReplay>;
}

/** What `--input` or `--replay` names, if either is given. */
export async function storedInput(bench: Bench, { input, replay }: TestOptions) {
  if (input !== undefined) return bench.inputs.find(input);
  if (replay === undefined) return undefined;
  const replayed = await bench.replay(replay);
  if (replayed.gaps.length > 0)
    console.error(plain(`Not as it really was: ${replayed.gaps.map(({ path }) => path).join(", ")}.`));
  return replayed;
}
