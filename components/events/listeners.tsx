import { ArrowRight, Plus } from "lucide-react";
import { VerdictLabel } from "@/components/hooks/hook-parts";
import { hookUrl } from "@/components/hooks/search-params";
import { useFirstFew } from "@/components/ui/first-few";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import type { Listener } from "@/lib/event-map";
import { VERDICTS } from "@/lib/hook";

const MAX_IN_CHAIN = 4;

function ListenerName({ listener: { id, name }, className }: { listener: Listener; className: string }) {
  return id === null ? (
    <span>{name}</span>
  ) : (
    <Link href={hookUrl(id)} prefetch={false} className={className}>
      {name}
    </Link>
  );
}

interface ListenersProps {
  listeners: Listener[];
  /** Whether they run one after another. */
  isOrdered: boolean;
}

/** Those that run, in their order, and a count of the rest. */
export function ListenerChain({ listeners, isOrdered }: ListenersProps) {
  const running = listeners.filter(({ idle }) => idle === null);
  const idle = listeners.length - running.length;
  const Joint = isOrdered ? ArrowRight : Plus;
  if (listeners.length === 0) return <p className="text-xs text-muted">No listeners</p>;

  return (
    <ol aria-label="Listeners" className="flex flex-wrap items-center gap-x-1.5 text-xs leading-6">
      {running.slice(0, MAX_IN_CHAIN).map((listener, index) => {
        const verdict = listener.verdict && VERDICTS[listener.verdict];
        return (
          <li key={index} className="flex items-center gap-1.5">
            {index > 0 && <Joint size={11} className="text-muted" />}
            {(verdict?.tone === "warning" || verdict?.tone === "bad") && (
              <span role="img" aria-label={verdict.label}>
                <ToneIcon tone={verdict.tone} className="size-3" />
              </span>
            )}
            <ListenerName listener={listener} className="link relative" />
          </li>
        );
      })}
      {running.length > MAX_IN_CHAIN && <li>and {running.length - MAX_IN_CHAIN} more</li>}
      {idle > 0 && (
        <li className="text-muted">{running.length > 0 ? `(${idle} not running)` : `${idle} not running`}</li>
      )}
    </ol>
  );
}

export function ListenerList({ listeners, isOrdered }: ListenersProps) {
  const [shown, more] = useFirstFew(listeners, { limit: 8 });
  if (listeners.length === 0) return <p className="text-muted">No hook listens to this event.</p>;
  return (
    <ol className="space-y-2">
      {shown.map((listener, index) => (
        <li key={index} className="grid grid-cols-[1.5rem_minmax(0,1fr)_auto] items-center gap-x-1">
          <span className="text-muted tabular-nums">
            {listener.idle === null ? (isOrdered ? index + 1 : "•") : "–"}
          </span>
          <span>
            <ListenerName listener={listener} className="link" />
          </span>
          {listener.verdict && <VerdictLabel verdict={listener.verdict} />}
          {listener.idle && (
            <p className="col-span-2 col-start-2 text-muted">
              <Text>{listener.idle}</Text>
            </p>
          )}
        </li>
      ))}
      {more && <li className="pl-7">{more}</li>}
    </ol>
  );
}
