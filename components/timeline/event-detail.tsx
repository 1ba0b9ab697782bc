import clsx from "clsx";
import Link from "next/link";
import { Fragment } from "react";
import { useReport } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { Text } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import { OUTCOMES } from "@/lib/event-text";
import { clockTime, fullDay } from "@/lib/local-time";
import { listOf } from "@/lib/text";
import type { Run, TimelineEvent } from "@/lib/timeline";

const BLOCK = "rounded-lg bg-inset p-2.5 text-xs leading-5";

export function EventDetail({ event }: { event: TimelineEvent }) {
  return (
    <div className="mt-1 space-y-4">
      <p className="text-xs text-muted">
        {fullDay(event.time)} at {clockTime(event.time)}
      </p>
      {event.detail && (
        <p className={clsx(BLOCK, "whitespace-pre-wrap", event.failed && "text-bad")}>
          <Text>{event.detail}</Text>
        </p>
      )}
      <Runs title="Observed runs" runs={event.runs.filter((run) => run.outcome !== "expected")} />
      <Runs
        title="Expected runs"
        note="These hooks were due to run, but nothing observed them."
        runs={event.runs.filter((run) => run.outcome === "expected")}
      />
      <Fields title="Session" fields={{ key: event.sessionKey, ...event.session }} />
      <Fields title="Context" fields={event.context} />
      <p className="text-xs text-muted">Seen by {listOf(event.sources)}</p>
    </div>
  );
}

function Runs({ title, note, runs }: { title: string; note?: string; runs: Run[] }) {
  if (runs.length === 0) return null;
  return (
    <section>
      <h3 className="font-semibold">{title}</h3>
      {note && <p className="text-xs text-muted">{note}</p>}
      <ul className="mt-2 space-y-2">
        {runs.map((run, index) => (
          <RunItem key={index} run={run} />
        ))}
      </ul>
    </section>
  );
}

function RunItem({ run }: { run: Run }) {
  const hook = useReport().data?.hooks.find((hook) => hook.id === run.hook);
  const { label, tone } = OUTCOMES[run.outcome];
  return (
    <li className="space-y-1.5">
      <div className="flex items-center justify-between gap-3">
        {run.hook === null ? (
          <span className="text-muted">A hook that the log does not name</span>
        ) : (
          <Link href={hookUrl(run.hook)} prefetch={false} className="link min-w-0">
            {hook?.emoji && (
              <span aria-hidden className="mr-1.5 inline-block">
                {hook.emoji}
              </span>
            )}
            {run.hook}
          </Link>
        )}
        <span className={clsx("flex shrink-0 items-center gap-1 text-xs", TONE_TEXT[tone])}>
          <ToneIcon tone={tone} className="size-3" />
          {label}
          {run.durationMs !== null && <span className="text-muted">· {Math.round(run.durationMs)} ms</span>}
        </span>
      </div>
      {run.error && <pre className={clsx(BLOCK, "whitespace-pre-wrap text-bad")}>{run.error}</pre>}
      {run.messages.map((message, index) => (
        <p key={index} className={clsx(BLOCK, "whitespace-pre-wrap")}>
          {message}
        </p>
      ))}
    </li>
  );
}

function Fields({ title, fields }: { title: string; fields: Record<string, string | null> }) {
  const entries = Object.entries(fields).filter(([, value]) => value !== null);
  if (entries.length === 0) return null;
  return (
    <section>
      <h3 className="mb-2 font-semibold">{title}</h3>
      <dl className={clsx(BLOCK, "grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-4 font-mono")}>
        {entries.map(([name, value]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
