import { Activity } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useProgram } from "@/components/programs/program-ui";
import { RecorderNotice } from "@/components/recorder/recorder-notice";
import { SPAN_IDS, SPANS, timelineUrl, type Span } from "@/components/timeline/search-params";
import { Button, ButtonGroup, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { ListPanel } from "@/components/ui/panel";
import { EmptyState, Pending } from "@/components/ui/states";
import { VERDICTS, type Hook } from "@/lib/hook";
import { ErrorGroups } from "./error-groups";
import { LatestRuns } from "./latest-runs";
import { NotificationOffer } from "./notification-setting";
import { EventFigures, RunFigures } from "./run-figures";
import { useRuns } from "./use-runs";

const SHORT_LABELS: Record<Span, string> = { "15m": "15 min", "1h": "Hour", "1d": "Day", "7d": "Week" };

export function RunsTab({ hook }: { hook: Hook }) {
  const [span, setSpan] = useQueryState("last", parseAsStringLiteral(SPAN_IDS));
  const { addsToRuns } = useProgram().recorder;

  return (
    <div className="space-y-3">
      <RecorderNotice adds={addsToRuns} />
      <ButtonGroup label="Period" className="flex-wrap">
        {[null, ...SPAN_IDS].map((id) => (
          <Button key={id} aria-pressed={id === span} onClick={() => void setSpan(id)}>
            {id ? SHORT_LABELS[id] : "All history"}
          </Button>
        ))}
      </ButtonGroup>
      <Runs hook={hook} span={span} />
    </div>
  );
}

function Runs({ hook, span }: { hook: Hook; span: Span | null }) {
  const { data, error, refetch } = useRuns(hook.id, span);
  if (!data) {
    return (
      <div className="card">
        <Pending what="the runs" error={error} retry={refetch} />
      </div>
    );
  }
  const { stats, events } = data;
  if (events.length === 0) return <NoRuns hook={hook} span={span} />;

  const scope = { hook: hook.id, last: span ?? undefined };
  return (
    <>
      <RunFigures stats={stats} />
      {stats.errorGroups.length > 0 && (
        <ListPanel title="Errors by cause" aside={<NotificationOffer />}>
          <ErrorGroups groups={stats.errorGroups} scope={scope} />
        </ListPanel>
      )}
      {stats.byEvent.length > 1 && (
        <ListPanel title="By event">
          <EventFigures byEvent={stats.byEvent} scope={scope} />
        </ListPanel>
      )}
      <ListPanel
        title="Latest runs"
        aside={
          <Link href={timelineUrl(scope)} prefetch={false} className="link text-xs">
            See all in the timeline
          </Link>
        }
      >
        <LatestRuns events={events} scope={scope} />
      </ListPanel>
    </>
  );
}

function outlookOf({ on, verdict }: Hook): string {
  if (VERDICTS[verdict].tone === "bad")
    return "It cannot run as it stands. Once that is fixed, its runs will appear here.";
  return on
    ? "The next time that it runs, that will appear here."
    : "It is off. Turn it on, and its runs will appear here.";
}

function NoRuns({ hook, span }: { hook: Hook; span: Span | null }) {
  return (
    <div className="card">
      <EmptyState
        icon={Activity}
        title={span ? `No runs in the ${SPANS[span].label.toLowerCase()}` : "No run has been seen"}
        action={
          <Link href="/events" className={buttonClass()}>
            See when events fire
          </Link>
        }
      >
        {outlookOf(hook)}
      </EmptyState>
    </div>
  );
}
