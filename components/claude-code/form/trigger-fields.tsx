import { CheckChip, toggled } from "@/components/ui/check-chip";
import { Field, Input, Select } from "@/components/ui/field";
import { eventFacts, EVENTS, STAGES } from "@/lib/claude-code/events";
import type { FormEdits, HookForm } from "@/lib/claude-code/hook-form";
import { parseMatcher } from "@/lib/claude-code/matcher";

const GROUPS = [
  { label: "Most used", events: EVENTS.filter(({ common }) => common) },
  ...Object.entries(STAGES).map(([id, label]) => ({
    label,
    events: EVENTS.filter(({ stage, common }) => stage === id && !common),
  })),
].filter(({ events }) => events.length > 0);

const COMMON_TOOLS = ["Bash", "Edit", "Write", "NotebookEdit", "Read", "WebFetch", "WebSearch", "Agent"];

export interface FieldsProps {
  form: HookForm;
  edit: (edits: FormEdits) => void;
}

export function EventField({ form: { event, facts, matcher }, edit }: FieldsProps) {
  function choose(next: string) {
    const keepsMatcher = !facts || facts.matches?.field === eventFacts(next)?.matches?.field;
    edit({ event: next, matcher: keepsMatcher ? matcher : "" });
  }
  return (
    <Field
      label="Event"
      hint={facts && `${facts.when} ${facts.canBlock ? "A hook can block it." : "A hook cannot block it."}`}
      error={facts ? null : "Claude Code has no event of this name."}
    >
      {(control) => (
        <Select {...control} value={event} onChange={({ target }) => choose(target.value)}>
          {!facts && <option value={event}>{event}</option>}
          {GROUPS.map(({ label, events }) => (
            <optgroup key={label} label={label}>
              {events.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </optgroup>
          ))}
        </Select>
      )}
    </Field>
  );
}

export function MatcherField({ form: { event, facts, matcher }, edit }: FieldsProps) {
  const subject = facts?.matches;
  const parsed = parseMatcher(event, matcher);
  const names = parsed.kind === "names" ? parsed.names : [];
  const values = subject?.field === "tool_name" ? COMMON_TOOLS : (subject?.values ?? []);
  const label = subject?.label ?? "subject";
  const hints = {
    all: `Runs for every ${label}. Narrow it with names, or a regular expression.`,
    names: `The ${label} must be one of these exactly, case included.`,
    regex: `A regular expression, found anywhere in the ${label}.`,
    invalid: undefined,
  };

  return (
    <div className="space-y-2">
      <Field
        label="Matcher"
        hint={subject === null ? "This event ignores a matcher." : hints[parsed.kind]}
        error={parsed.kind === "invalid" ? `This is no regular expression: ${parsed.reason}.` : null}
      >
        {(control) => (
          <Input
            {...control}
            maxLength={2000}
            className="font-mono text-[13px]"
            value={matcher}
            onChange={({ target }) => edit({ matcher: target.value })}
          />
        )}
      </Field>
      {values.length > 0 && (
        <div role="group" aria-label="Suggestions" className="flex flex-wrap gap-1.5">
          {values.map((value) => (
            <CheckChip
              key={value}
              checked={names.includes(value)}
              // Ticking one would throw the expression away.
              disabled={parsed.kind === "regex" || parsed.kind === "invalid"}
              onChange={() => edit({ matcher: toggled(names, value).join("|") })}
            >
              {value}
            </CheckChip>
          ))}
        </div>
      )}
    </div>
  );
}
