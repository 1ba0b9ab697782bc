import { useQuery } from "@tanstack/react-query";
import { Braces, Link2, SearchX, X } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/components/api/client";
import { useTimelineMessages } from "@/components/api/live";
import { useProgram } from "@/components/programs/program-ui";
import { IconButton } from "@/components/ui/button";
import { useTarget } from "@/components/ui/link";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { EmptyState, ErrorState, Loading } from "@/components/ui/states";
import { withTarget } from "@/lib/target-url";
import type { TimelineEvent } from "@/lib/timeline";
import { isRunning } from "@/lib/waterfall";
import { EventDetail } from "./event-detail";
import { ReplayMenu } from "./replay-menu";
import { timelineUrl } from "./search-params";
import { usePaced } from "./use-paced";

interface EventPanelProps {
  id: number;
  /** The row from the list. A link may name one that is not in it. */
  listed: TimelineEvent | undefined;
  sheet: boolean;
  onClose: () => void;
}

export const isOrReplaces = (event: TimelineEvent, id: number | null) =>
  event.id === id || (id !== null && event.replaces?.includes(id) === true);

/** A row that is still running is read as well as listed, since in a flood the list may miss its end. */
function useEvent(id: number, listed: TimelineEvent | undefined) {
  const enabled = !listed || isRunning(listed.runs);
  const query = useQuery(useTRPC().timeline.event.queryOptions({ id }, { enabled, gcTime: 0 }));
  const renew = usePaced(() => enabled && query.refetch(), 500);
  useTimelineMessages((message) => {
    if (message.type === "events-reset" || message.events.some((event) => isOrReplaces(event, id))) renew();
  });
  const event = listed && listed.revision >= (query.data?.revision ?? 0) ? listed : query.data;
  return { event, query };
}

export function EventPanel({ id, listed, sheet, onClose }: EventPanelProps) {
  const { event, query } = useEvent(id, listed);
  const Title = sheet ? ModalTitle : "h2";

  const content = (
    <>
      <div className="-mt-1.5 -mr-1.5 flex items-center">
        <Title className="mr-auto min-w-0 font-mono font-semibold">{event?.event ?? "Event"}</Title>
        {event && <EventActions event={event} />}
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      {event ? (
        <EventDetail key={event.id} event={event} />
      ) : query.error ? (
        <ErrorState title="The event could not be read" error={query.error} retry={query.refetch} />
      ) : event === null ? (
        <EmptyState icon={SearchX} title="This event is not in the history">
          It may be older than the history keeps, or the history was cleared.
        </EmptyState>
      ) : (
        <Loading what="the event" />
      )}
    </>
  );

  return sheet ? (
    <Modal placement="sheet" onClose={onClose}>
      {content}
    </Modal>
  ) : (
    <div className="relative w-[min(30rem,39%)] shrink-0">
      <section
        key={id}
        aria-label="Event details"
        className="card absolute inset-x-0 max-h-full overflow-y-auto p-4"
      >
        {content}
      </section>
    </div>
  );
}

function copy(what: string, text: string) {
  navigator.clipboard.writeText(text).then(
    () => toast(`Copied ${what}`),
    () => toast.error(`The browser did not allow ${what} to be copied`),
  );
}

function EventActions({ event }: { event: TimelineEvent }) {
  const { lacksFiles } = useProgram();
  const link = withTarget(timelineUrl({ id: event.id }), useTarget());
  return (
    <>
      {!lacksFiles && (event.kind === "event" || event.kind === "test") && (
        <ReplayMenu key={event.id} event={event} />
      )}
      <IconButton icon={Link2} label="Copy link" onClick={() => copy("the link", location.origin + link)} />
      <IconButton
        icon={Braces}
        label="Copy as JSON"
        onClick={() => copy("the event", JSON.stringify(event, null, 2))}
      />
    </>
  );
}
