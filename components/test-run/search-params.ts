import { createSerializer, parseAsInteger, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { hookUrl } from "@/components/hooks/search-params";
import { testWorkspace } from "@/lib/test-run";

/** The input is a row of the timeline (`replay`), else a saved one (`input`), else the sample of `event`. */
export const testParams = {
  event: parseAsString,
  replay: parseAsInteger,
  input: parseAsString,
  workspace: parseAsStringLiteral(testWorkspace.options).withDefault("scratch"),
};

const serialize = createSerializer(testParams);

export function replayUrl(hook: string, row: number): string {
  return serialize(hookUrl(hook, { tab: "test" }), { replay: row });
}
