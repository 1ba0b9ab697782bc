import clsx from "clsx";
import { Bot, Globe, MessageSquareText, Terminal, TriangleAlert, Webhook, Wrench } from "lucide-react";
import { use } from "react";
import { Chip } from "@/components/ui/chip";
import { IconTile } from "@/components/ui/icon-tile";
import { HomeContext } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import { VERDICTS, type Hook, type Verdict } from "@/lib/hook";
import { withTilde } from "@/lib/text";

const ACTION_ICONS = new Map([
  ["command", Terminal],
  ["http", Globe],
  ["mcp_tool", Wrench],
  ["prompt", MessageSquareText],
  ["agent", Bot],
]);

export function HookIcon({ hook: { emoji, action } }: { hook: Pick<Hook, "emoji" | "action"> }) {
  return <IconTile emoji={emoji} icon={ACTION_ICONS.get(action?.type ?? "") ?? Webhook} />;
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

/** The command, URL or prompt. It is the user's own text, so backticks in it mark nothing. */
export function ActionText({
  action: { type, text },
  className,
}: Required<Pick<Hook, "action">> & { className?: string }) {
  return (
    <code className={clsx("text-xs leading-5", className)}>
      {type !== "command" && <span className="mr-1.5 font-sans font-medium text-ink">{type} </span>}
      {withTilde(text, use(HomeContext))}
    </code>
  );
}

/** What sets a hook off: its events, and its matcher and condition if it has them. */
export function Triggers({ hook: { events, matcher, condition }, limit }: { hook: Hook; limit?: number }) {
  return (
    <div className="flex max-w-full flex-wrap items-center gap-1.5">
      <EventChips events={events} limit={limit} />
      {matcher && <Narrowing word="matching" rule={matcher} />}
      {condition && <Narrowing word="if" rule={condition} />}
    </div>
  );
}

function Narrowing({ word, rule }: { word: string; rule: string }) {
  return (
    <p className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
      <span className="shrink-0">{word}</span>{" "}
      <Chip title={rule} className="truncate text-ink">
        {rule}
      </Chip>
    </p>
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
