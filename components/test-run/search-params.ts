import {
  createSerializer,
  parseAsInteger,
  parseAsNumberLiteral,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { hookUrl } from "@/components/hooks/search-params";
import { DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS, testWorkspace } from "@/lib/test-run";

export const TIME_LIMITS_MS = [DEFAULT_TIMEOUT_MS, 30_000, MAX_TIMEOUT_MS];

/** The input is a row of the timeline (`replay`), else a saved one (`input`), else the sample of `event`. */
export const testParams = {
  event: parseAsString,
  replay: parseAsInteger,
  input: parseAsString,
  workspace: parseAsStringLiteral(testWorkspace.options).withDefault("scratch"),
  limit: parseAsNumberLiteral(TIME_LIMITS_MS).withDefault(DEFAULT_TIMEOUT_MS),
};

const serialize = createSerializer(testParams);

export function replayUrl(hook: string, row: number): string {
  return serialize(hookUrl(hook, { tab: "test" }), { replay: row });
}
