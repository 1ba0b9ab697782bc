import clsx from "clsx";
import { useHookName } from "@/components/api/client";
import type { RowDetailProps } from "@/components/programs/program-ui";
import { BLOCK, UNKNOWN_HOOK } from "@/components/timeline/detail-parts";
import { Waterfall } from "@/components/timeline/waterfall";
import { Path } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { isTooLateToBlock } from "@/lib/claude-code/words";
import { count, fileName } from "@/lib/text";
import type { Run, TimelineEvent } from "@/lib/timeline";

export const shortSession = (id: string) => id.slice(0, 8);

export function Subject({ event: { session, sessionKey, channel, runs } }: RowDetailProps) {
  const reason = runs.find(({ outcome }) => outcome === "blocked")?.reason;
  const origin = [session?.agent && fileName(session.agent), sessionKey && shortSession(sessionKey)];
  return (
    <>
      {channel && <span className="mr-1.5 text-sm text-ink">{channel}</span>}{" "}
      {reason ? <span className="text-warning">{reason}</span> : origin.filter(Boolean).join(" · ")}
    </>
  );
}

export function Runs({ event }: RowDetailProps) {
  const { runs, session, channel } = event;
  const nameOf = useHookName();
  const nameFor = ({ hook }: Run) => (hook === null ? UNKNOWN_HOOK : nameOf(hook));
  const remark = remarkOn(event);
  return (
    <>
      {(channel ?? session?.agent) && (
        <p className="-mt-4 text-xs leading-6 text-muted">
          {channel && <span className="font-medium text-ink">{channel}</span>}
          {channel && session?.agent && " in "}
          {session?.agent && <Path file={session.agent} />}
        </p>
      )}
      {runs.map(
        (run, index) =>
          run.outcome === "blocked" && (
            <Block key={index} event={event.event} name={nameFor(run)} reason={run.reason} />
          ),
      )}
      {runs.length > 0 && <Waterfall runs={runs} time={event.time} event={event.event} />}
      {remark && <p className="text-xs text-muted">{remark}</p>}
      {runs.map((run, index) => (
        <Result key={index} name={nameFor(run)} run={run} />
      ))}
    </>
  );
}

function remarkOn({ kind, runs }: TimelineEvent): string | null {
  if (kind === "notice") return null;
  if (kind === "test")
    return "A test run. Claude Code never saw this event, and the hook’s figures leave it out.";
  if (runs.length === 0) return "No hook was due to run, and none was seen to.";
  return runs.some(({ outcome }) => outcome === "expected")
    ? "An expected run was due, but not observed: Claude Code keeps no record of a silent success. To observe it, trace the hook on its Runs tab."
    : null;
}

function Block({ event, name, reason }: { event: string; name: string; reason: string | undefined }) {
  return (
    <div
      role="note"
      className="flex gap-2 rounded-lg border border-warning/30 bg-warning/5 px-3 py-2 text-[13px] leading-5"
    >
      <ToneIcon tone="warning" className="mt-0.75" />
      <div className="min-w-0">
        <p className="font-semibold">
          {isTooLateToBlock(event) ? `${name} objected, after the tool had run` : `Blocked by ${name}`}
        </p>
        <p className={clsx("whitespace-pre-wrap", !reason && "text-muted")}>
          {reason || "No reason was recorded."}
        </p>
      </div>
    </div>
  );
}

/** How a run ended and what it printed, as far as that is known. */
function Result({ name, run }: { name: string; run: Run }) {
  const { exitCode, error, stdout, stderr, messages, reason, withheldOutput = 0 } = run;
  const streams = Object.entries({ stdout, stderr }).filter(
    // The reason for a block, and an error, are most often all of stderr.
    ([, text]) => text?.trim() && ![reason?.trim(), error?.trim()].includes(text.trim()),
  );
  // Output that is no longer than the reason or the error, with its line end, is on show already.
  const isWithheld = withheldOutput > (reason ?? error ?? "").length + 1;
  if (exitCode === undefined && !error && !isWithheld && streams.length + messages.length === 0) return null;
  return (
    <div className={clsx(BLOCK, "space-y-1")}>
      <p className="flex justify-between gap-3">
        <span className="min-w-0 font-medium">{name}</span>{" "}
        {exitCode !== undefined && <span className="shrink-0 font-mono text-muted">exit {exitCode}</span>}
      </p>
      {error && <pre className="whitespace-pre-wrap text-bad">{error}</pre>}
      {[...messages.map((text) => ["message", text]), ...streams].map(([label, text], index) => (
        <div key={index} className="grid grid-cols-[3.5rem_minmax(0,1fr)] gap-x-2">
          <span className="text-muted">{label}</span> <pre className="whitespace-pre-wrap">{text}</pre>
        </div>
      ))}
      {isWithheld && (
        <p className="text-muted">
          It printed {count(withheldOutput, "character")}, left out because they may quote prompts or tool
          content.
        </p>
      )}
    </div>
  );
}
