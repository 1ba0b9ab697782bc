import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { useTRPC } from "@/components/api/client";
import { Banner } from "@/components/ui/banner";
import { Link } from "@/components/ui/link";
import { ErrorState, Loading } from "@/components/ui/states";
import type { CommandLogSummary } from "@/lib/bundled";
import { describeSession } from "@/lib/event-text";
import { clockTime, fullDay } from "@/lib/local-time";
import { count } from "@/lib/text";
import { Facts, Panel } from "@/components/ui/panel";

/** Polled, as the live stream says nothing when the log is emptied or rotated. */
const POLL_MS = 2000;

export function CommandLog() {
  const {
    data: log,
    error,
    refetch,
  } = useQuery(
    useTRPC().bundled.commandLog.queryOptions(undefined, { staleTime: 0, refetchInterval: POLL_MS }),
  );
  return (
    <Panel title="Command log" place={log?.file}>
      {error ? (
        <ErrorState title="The log could not be read" error={error} retry={refetch} />
      ) : log ? (
        <Summary log={log} />
      ) : (
        <Loading what="the command log" />
      )}
      <Link href="/timeline?q=command:" className="link inline-block text-[13px]">
        See the commands in the timeline
      </Link>
    </Panel>
  );
}

function Summary({ log: { bytes, last, endsBadly } }: { log: CommandLogSummary }) {
  if (bytes === null || (!last && !endsBadly)) {
    return (
      <p className="text-muted">
        {bytes === null ? "There is no log yet." : "The log is empty."} While this hook is on, it adds a line
        at each /new or /reset.
      </p>
    );
  }
  return (
    <>
      {endsBadly && (
        <Banner tone="warning" icon={TriangleAlert} title="The last line is not a whole entry">
          {last ? "The last one that can be read is shown." : "No entry can be read near the end of the log."}
        </Banner>
      )}
      <Facts
        facts={{
          Size: `${showSize(bytes)}. The hook never rotates or trims it.`,
          "Last entry": last && (
            <>
              <code>{last.event}</code> on {fullDay(last.time)} at {clockTime(last.time)}
            </>
          ),
          Session: last?.session && describeSession(last.session),
          "Session key": last?.sessionKey && <code>{last.sessionKey}</code>,
          Source: last?.source,
          Sender: last?.sender,
        }}
      />
    </>
  );
}

function showSize(bytes: number): string {
  if (bytes < 1024) return count(bytes, "byte");
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}
