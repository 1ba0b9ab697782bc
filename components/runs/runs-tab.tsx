import { Activity } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useProgram } from "@/components/programs/program-ui";
import { RecorderNotice } from "@/components/recorder/recorder-notice";
import { SPAN_IDS, SPANS, timelineUrl, type Span } from "@/components/timeline/search-params";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState, ErrorState, Loading } from "@/components/ui/states";
import type { Hook } from "@/lib/hook";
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
      <div role="group" aria-label="Period" className="flex flex-wrap gap-1.5 text-xs *:h-7 *:px-2.5">
        {[null, ...SPAN_IDS].map((id) => (
          <Button key={id} aria-pressed={id === span} onClick={() => void setSpan(id)}>
            {id ? SHORT_LABELS[id] : "All history"}
          </Button>
        ))}
      </div>
      <Runs hook={hook} span={span} />
    </div>
  );
}

function Runs({ hook, span }: { hook: Hook; span: Span | null }) {
  const { data, error, refetch } = useRuns(hook.id, span);
  if (!data) {
    return (
      <div className="card">
        {error ? (
          <ErrorState title="The runs could not be read" error={error} retry={refetch} />
        ) : (
          <Loading what="runs" />
        )}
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
        <Section title="Errors by cause" aside={<NotificationOffer />}>
          <ErrorGroups groups={stats.errorGroups} scope={scope} />
        </Section>
      )}
      {stats.byEvent.length > 1 && (
        <Section title="By event">
          <EventFigures byEvent={stats.byEvent} scope={scope} />
        </Section>
      )}
      <Section
        title="Latest runs"
        aside={
          <Link href={timelineUrl(scope)} prefetch={false} className="link text-xs">
            See all in the timeline
          </Link>
        }
      >
        <LatestRuns events={events} scope={scope} />
      </Section>
    </>
  );
}

function Section({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="card overflow-hidden">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 border-b px-4 py-2.5">
        <h2 className="font-semibold">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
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
        {hook.on
          ? "Its runs appear here as they are seen."
          : "It is off. Once it is on, its runs appear here as they are seen."}
      </EmptyState>
    </div>
  );
}
