import { useQuery } from "@tanstack/react-query";
import { SearchX, X } from "lucide-react";
import { useTRPC } from "@/components/api/client";
import { useTimelineMessages } from "@/components/api/live";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { EmptyState, ErrorState, Loading } from "@/components/ui/states";
import type { TimelineEvent } from "@/lib/timeline";
import { EventDetail } from "./event-detail";

interface EventPanelProps {
  id: number;
  /** The row from the list. A link may name one that is not in it, which is then fetched. */
  listed: TimelineEvent | undefined;
  sheet: boolean;
  onClose: () => void;
}

export function EventPanel({ id, listed, sheet, onClose }: EventPanelProps) {
  const query = useQuery(useTRPC().timeline.event.queryOptions({ id }, { enabled: !listed, gcTime: 0 }));
  useTimelineMessages((message) => {
    const changed = message.type === "events-reset" || message.events.some((event) => event.id === id);
    if (changed && !listed) void query.refetch();
  });
  const event = listed ?? query.data;
  const Title = sheet ? ModalTitle : "h2";

  const content = (
    <>
      <div className="flex items-start justify-between gap-3">
        <Title className="font-mono font-semibold">{event?.event ?? "Event"}</Title>
        <button
          type="button"
          aria-label="Close"
          onClick={onClose}
          className="-m-1.5 rounded-lg p-2 text-muted hover:bg-inset"
        >
          <X size={16} />
        </button>
      </div>
      {event ? (
        <EventDetail event={event} />
      ) : query.error ? (
        <ErrorState title="The event could not be read" error={query.error} retry={query.refetch} />
      ) : event === null ? (
        <EmptyState icon={SearchX} title="This event is not in the history">
          Choose another from the list.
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
    <div className="relative w-[min(27rem,38%)] shrink-0">
      <section
        aria-label="Event details"
        onKeyDown={({ key }) => {
          if (key === "Escape") onClose();
        }}
        className="card absolute inset-x-0 max-h-full overflow-y-auto p-4"
      >
        {content}
      </section>
    </div>
  );
}
