import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useEffect, useRef } from "react";
import { useTRPC } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { useFirstFew } from "@/components/ui/first-few";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import type { EventExplanation } from "@/lib/event-map";
import { clockTime, fullDay } from "@/lib/local-time";
import { listOf } from "@/lib/text";
import type { TimelineEvent } from "@/lib/timeline";
import { ContextView } from "./context-view";
import { BLOCK, HookName, Section } from "./detail-parts";
import { timelineUrl } from "./search-params";

/** Mount one for each event, by its id. */
export function EventDetail({ event }: { event: TimelineEvent }) {
  const { runs, sessionKey } = event;
  const { Runs } = useProgram().timeline;
  const { data: explanation, error } = useExplanation(event);
  // An explanation may be a moment older than the row.
  const idle = explanation?.idle.filter(({ id }) => !runs.some(({ hook }) => hook === id)) ?? [];
  return (
    <div className="mt-1 space-y-4">
      <div className="text-xs leading-6 text-muted">
        <p>
          {fullDay(event.time)} at {clockTime(event.time)}
        </p>
        {sessionKey && (
          <Link
            href={timelineUrl({ session: sessionKey, id: event.id })}
            prefetch={false}
            title="Show this session's events"
            className="block w-fit font-mono underline decoration-edge/50 underline-offset-2 hover:text-accent"
          >
            {sessionKey}
          </Link>
        )}
      </div>
      {event.detail && (
        <p className={clsx(BLOCK, "whitespace-pre-wrap", event.failed && "text-bad")}>
          <Text>{event.detail}</Text>
        </p>
      )}
      <Runs event={event} explanation={explanation} />
      <IdleListeners idle={idle} />
      {error && <p className="text-xs text-warning">Its listeners could not be read. {error.message}</p>}
      <ContextView event={event} />
      {event.kind !== "test" && <p className="text-xs text-muted">Seen by {listOf(event.sources)}</p>}
    </div>
  );
}

function useExplanation({ id, kind, revision }: TimelineEvent) {
  const query = useQuery(
    useTRPC().events.explain.queryOptions({ id }, { enabled: kind === "event", gcTime: 0 }),
  );
  const { refetch } = query;
  const explained = useRef(revision);
  useEffect(() => {
    if (explained.current !== revision && kind === "event") void refetch();
    explained.current = revision;
  }, [revision, kind, refetch]);
  return query;
}

function IdleListeners({ idle }: Pick<EventExplanation, "idle">) {
  const [shown, more] = useFirstFew(idle, { limit: 5 });
  if (idle.length === 0) return null;
  return (
    <Section title="Listening, but did not run">
      <ul className="space-y-1.5">
        {shown.map(({ id, reason }) => (
          <li key={id}>
            <HookName hook={id} />
            <p className="pl-6.5 text-xs text-muted">
              <Text>{reason}</Text>
            </p>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}
