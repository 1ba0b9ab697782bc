import { textField } from "@/lib/claude-code/handlers";
import { MAX_COMMAND_LENGTH } from "../script";
import { MAX_FILTER_LENGTH, type HookCheck } from "./check";

/** Says what the other checks have passed over, so that their silence is not taken for approval. */
export const checkUnchecked: HookCheck = ({ entry }) => {
  const parts = [
    ["command", entry.type === "command" ? entry.command : "", MAX_COMMAND_LENGTH],
    ["matcher", entry.matcher, MAX_FILTER_LENGTH],
    ["`if`", textField(entry.handler, "if"), MAX_FILTER_LENGTH],
  ] as const;
  return parts
    .filter(([, text = "", limit]) => text.length > limit)
    .map(([part, , limit]) => ({
      code: "not-checked",
      severity: "info",
      summary: `Its ${part} is too long to check`,
      message: `Its ${part} is past Hookscope's limit of ${limit} characters, so whether it works is unknown. Try it in a test run.`,
    }));
};
