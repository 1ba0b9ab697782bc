import clsx from "clsx";
import { TriangleAlert, Webhook } from "lucide-react";
import { Chip } from "@/components/ui/chip";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import { VERDICTS, type Hook, type Verdict } from "@/lib/hook";

export function HookEmoji({ emoji }: { emoji: string | null }) {
  return (
    <span
      aria-hidden
      className="grid size-9 shrink-0 place-items-center overflow-hidden rounded-lg bg-inset text-lg whitespace-nowrap"
    >
      {emoji ?? <Webhook size={17} className="text-muted" />}
    </span>
  );
}

export function VerdictLabel({ verdict }: { verdict: Verdict }) {
  const { label, tone } = VERDICTS[verdict];
  return (
    <span className={clsx("inline-flex items-center gap-1.5 font-semibold", TONE_TEXT[tone])}>
      <ToneIcon tone={tone} />
      {label}
    </span>
  );
}

export function EventChips({ events, limit = Infinity }: { events: Hook["events"]; limit?: number }) {
  if (events.length === 0) return <p className="text-xs leading-5 text-muted">No events</p>;
  // Unknown events lead, so that the limit never hides one behind a healthy one.
  const ordered = events.toSorted((a, b) => Number(a.known) - Number(b.known));
  const rest = ordered.slice(limit).map((event) => event.name);

  return (
    <ul aria-label="Events" className="flex flex-wrap gap-1.5">
      {ordered.slice(0, limit).map(({ name, known }, index) => (
        <li key={index} className="flex">
          {known ? (
            <Chip>{name}</Chip>
          ) : (
            <Chip title="Unknown event" className="text-warning">
              <TriangleAlert size={11} className="mr-1 inline -translate-y-px" />
              {name}
              <span className="sr-only"> (unknown event)</span>
            </Chip>
          )}
        </li>
      ))}
      {rest.length > 0 && (
        <li className="flex">
          <Chip title={rest.join(", ")}>+{rest.length}</Chip>
        </li>
      )}
    </ul>
  );
}
