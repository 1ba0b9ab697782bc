import { useQuery } from "@tanstack/react-query";
import { useStatus, useTRPC } from "@/components/api/client";
import { Facts, Panel } from "@/components/ui/panel";
import { useHydrated } from "@/components/ui/browser";
import { Pending } from "@/components/ui/states";
import { Path } from "@/components/ui/text";
import { fullDay } from "@/lib/local-time";
import { count, formatBytes } from "@/lib/text";
import { ClearHistory } from "./clear-history";
import { RetentionForm } from "./retention-form";

/** Events arrive too often to count again for each. */
const RECOUNT_MS = 5000;

export function HistoryPanel() {
  const query = useQuery(useTRPC().history.usage.queryOptions(undefined, { refetchInterval: RECOUNT_MS }));
  const readOnly = useStatus()?.readOnly;
  const hydrated = useHydrated();
  const usage = query.data;

  return (
    <Panel title="History">
      {usage ? (
        <>
          <Facts
            facts={{
              Stored: `${count(usage.events, "event")} · ${formatBytes(usage.bytes)}`,
              Oldest:
                usage.oldestTime !== null &&
                (hydrated ? fullDay(new Date(usage.oldestTime).toISOString()) : "…"),
              Database: <Path file={usage.file} />,
            }}
          />
          <fieldset
            disabled={Boolean(readOnly)}
            title={readOnly?.replaceAll("`", "")}
            className="min-w-0 space-y-3"
          >
            <RetentionForm usage={usage} />
            <ClearHistory events={usage.events} />
          </fieldset>
        </>
      ) : (
        <Pending what="the history" error={query.error} retry={query.refetch} />
      )}
    </Panel>
  );
}
