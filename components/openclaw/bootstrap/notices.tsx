import type { ReactNode } from "react";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { editedOption, PATTERN_OPTIONS, patternLists } from "@/lib/bootstrap";
import type { Options } from "@/lib/settings";
import { listOf } from "@/lib/text";

export function Notice({ children, action }: { children: string; action?: ReactNode }) {
  return (
    <p className="flex gap-2 text-xs leading-5">
      <ToneIcon tone="warning" className="mt-0.75" />
      <span>
        <Text>{children}</Text> {action}
      </span>
    </p>
  );
}

interface OtherListsProps {
  /** The options before the form's edits. */
  base: Options;
  typed: string[];
  onAdopt: (patterns: string[]) => void;
}

/** Says what becomes of the options that hold patterns and are not in force. */
export function OtherLists({ base, typed, onAdopt }: OtherListsProps) {
  const edited = `\`${editedOption(base)}\``;
  const malformed = PATTERN_OPTIONS.filter((option) => option in base && !Array.isArray(base[option]));
  return (
    <>
      {malformed.map((option) => (
        <Notice
          key={option}
        >{`\`${option}\` is not a list in \`[ ]\`, so OpenClaw ignores it. Add its patterns here.`}</Notice>
      ))}
      {patternLists(base)
        .slice(1)
        .map(({ option, items }) => {
          const patterns = items.map(({ pattern }) => pattern);
          const list = `\`${option}\` (${listOf(patterns.map((pattern) => `\`${pattern}\``))})`;
          const lacking = patterns.filter((pattern) => !typed.includes(pattern));
          const adopt = lacking.length > 0 && (
            <button type="button" className="link" onClick={() => onAdopt(lacking)}>
              Copy into {editedOption(base)}
            </button>
          );
          return (
            <Notice key={option} action={adopt}>
              {typed.length === 0
                ? `With ${edited} empty, ${list} would come into force, so saving removes it too.`
                : `${list} is ignored while ${edited} has anything in it.`}
            </Notice>
          );
        })}
    </>
  );
}
