import { Activity, SearchX } from "lucide-react";
import { useProgram } from "@/components/programs/program-ui";
import { Button } from "@/components/ui/button";
import { EmptyState, ErrorState, Loading } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { TimelineFilter } from "@/lib/timeline";
import type { Span } from "./search-params";
import type { Feed } from "./use-feed";

interface FeedFallbackProps {
  feed: Feed;
  filter: TimelineFilter;
  span: Span | null;
  onClear: () => void;
}

/** Stands in for a list with no rows. */
export function FeedFallback({ feed: { query }, filter, span, onClear }: FeedFallbackProps) {
  const { empty } = useProgram().timeline;
  if (query.error)
    return <ErrorState title="The timeline could not be read" error={query.error} retry={query.refetch} />;
  if (query.isPending) return <Loading what="events" />;
  const { errorsOnly, ...others } = filter;
  const narrowed = span !== null || Object.values<unknown>(others).some((value) => value !== undefined);
  if (narrowed || errorsOnly) {
    return (
      <EmptyState
        icon={SearchX}
        title={narrowed ? "No event matches" : "No errors were recorded"}
        action={<Button onClick={onClear}>Show all events</Button>}
      >
        {filter.to === undefined ? "New events that match will appear here." : "Try a wider range of time."}
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Activity} title="Nothing has happened yet">
      <Text>{empty}</Text>
    </EmptyState>
  );
}
