import type { RowDetailProps, RunsProps } from "@/components/programs/program-ui";
import { UNKNOWN_HOOK } from "@/components/timeline/detail-parts";
import { ErrorView } from "@/components/timeline/error-view";
import { Waterfall } from "@/components/timeline/waterfall";
import { channelName, describeSession, OUTCOMES } from "@/lib/event-text";
import type { TimelineEvent } from "@/lib/timeline";
import { toolOf } from "@/lib/typed-runs";
import { BootstrapFiles, Replies } from "./run-effects";
import { TypedRuns } from "./typed-runs";

export function Subject({ event }: RowDetailProps) {
  const tool = toolOf(event);
  return (
    <>
      {tool && (
        <>
          <span className="font-mono text-ink">{tool}</span> ·{" "}
        </>
      )}
      <Origin event={event} />
    </>
  );
}

function Origin({ event: { session, sessionKey, channel } }: RowDetailProps) {
  if (!session) return sessionKey ?? (channel && channelName(channel));
  // A session that a client named itself is known only by that name.
  const name = describeSession(session) || sessionKey?.replace(`agent:${session.agent}:`, "");
  const via = channel && !session.channel && channelName(channel);
  return (
    <>
      {session.agent && <span className="mr-1.5 text-sm text-ink">{session.agent}</span>}{" "}
      {[name, via].filter(Boolean).join(" · ")}
    </>
  );
}

export function Runs({ event, explanation }: RunsProps) {
  const { runs } = event;
  if (event.kind === "typed") return <TypedRuns event={event} />;
  return (
    <>
      {runs.length > 0 && <Waterfall runs={runs} time={event.time} event={event.event} />}
      {remarksOn(event).map((remark) => (
        <p key={remark} className="text-xs text-muted">
          {remark}
        </p>
      ))}
      {runs.map(
        ({ hook, outcome, error, stack, errorPlace }, index) =>
          error !== null && (
            <ErrorView
              key={index}
              caption={runs.length > 1 ? `${hook ?? UNKNOWN_HOOK} ${OUTCOMES[outcome].label}` : undefined}
              hook={hook}
              error={error}
              stack={stack}
              place={errorPlace}
            />
          ),
      )}
      <Replies runs={runs} delivery={explanation?.replies} />
      <BootstrapFiles runs={runs} />
    </>
  );
}

function remarksOn({ kind, traced, runs }: TimelineEvent): string[] {
  if (kind === "notice") return [];
  if (kind === "test")
    return ["A test run. The gateway never saw this event, and the hook’s figures leave it out."];
  if (!traced) {
    const expected = runs.some(({ outcome }) => outcome === "expected");
    return [
      `The recorder did not trace this event, so its runs have no times and some may be missing.${expected ? " An expected run was due, but nothing observed it." : ""}`,
    ];
  }
  if (runs.length === 0) return ["No hook ran."];
  return runs.some(({ hook }) => hook === null)
    ? ["Where the recorder cannot be sure whose handler ran, it gives no name."]
    : [];
}
