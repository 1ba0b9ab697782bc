import clsx from "clsx";
import {
  ArrowRight,
  Ban,
  CircleHelp,
  MessageSquare,
  Pause,
  Square,
  Check,
  type LucideIcon,
} from "lucide-react";
import { ConsoleOutput } from "@/components/test-run/run-traces";
import { BLOCK, Section } from "@/components/timeline/detail-parts";
import { OutcomeBadge } from "@/components/timeline/outcome-badge";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import type { Effect, HookTestResult } from "@/lib/claude-code/test-run";
import { formatDuration } from "@/lib/event-text";

const EFFECT_ICONS: Record<Effect["kind"], LucideIcon> = {
  proceeds: ArrowRight,
  blocks: Ban,
  feedback: MessageSquare,
  allows: Check,
  asks: CircleHelp,
  defers: Pause,
  stops: Square,
};

const MATCHES = {
  yes: "This input matches.",
  maybe: "This input may not match.",
  no: "Claude Code would not call the hook for this input.",
};

export function Verdict({
  result: { outcome, event, exitCode, httpStatus, durationMs },
}: {
  result: HookTestResult;
}) {
  if (outcome === "expected") return "filled in, not sent";
  const figures = [
    exitCode !== null && `exit ${exitCode}`,
    httpStatus !== null && `status ${httpStatus}`,
    durationMs !== null && formatDuration(durationMs),
  ].filter(Boolean);
  return (
    <>
      <span className="flex font-medium text-ink">
        <OutcomeBadge outcome={outcome} event={event} />
      </span>{" "}
      <span className="tabular-nums">· {figures.join(" · ")}</span>
    </>
  );
}

export function Findings({ result }: { result: HookTestResult }) {
  const { type, match, error, effect, output, filledIn, notes, rowId } = result;
  const matching = (
    <p className={clsx("text-xs", match.runs === "yes" ? "text-muted" : "text-warning")}>
      <strong className="font-semibold">{MATCHES[match.runs]}</strong> <Text>{match.reason}</Text>
    </p>
  );
  return (
    <>
      {match.runs !== "yes" && matching}
      {error !== null && (
        <p className="text-bad">
          {/* Further lines repeat stderr. */}
          <Text>{error.split("\n", 1).join()}</Text>
        </p>
      )}
      {effect && <EffectView effect={effect} />}
      <Quote title="Reason" text={effect?.reason} />
      <Quote title="Added to Claude’s context" text={effect?.context} />
      <Quote title="Shown to you" text={effect?.notice} />
      <Quote title={type === "mcp_tool" ? "The tool’s input" : "Filled-in prompt"} text={filledIn} />
      <ConsoleOutput title={type === "http" ? "Response" : "Output"} output={output} />
      <div className="space-y-1 text-xs text-muted">
        {match.runs === "yes" && matching}
        {notes.map((note) => (
          <p key={note}>
            <Text>{note}</Text>
          </p>
        ))}
        {rowId !== null && (
          <Link href={timelineUrl({ id: rowId })} prefetch={false} className="link underline">
            See it in the timeline
          </Link>
        )}
      </div>
    </>
  );
}

function EffectView({ effect: { kind, headline, points } }: { effect: Effect }) {
  const Icon = EFFECT_ICONS[kind];
  const holdsUp = kind === "blocks" || kind === "stops";
  return (
    <Section title="What Claude Code would do">
      <div className="flex gap-2">
        <Icon size={15} className={clsx("mt-0.75", holdsUp ? "text-warning" : "text-accent")} />
        <div className="min-w-0 space-y-1">
          <p>
            <Text>{headline}</Text>
          </p>
          {points.map((point) => (
            <p key={point} className="text-xs text-muted">
              <Text>{point}</Text>
            </p>
          ))}
        </div>
      </div>
    </Section>
  );
}

function Quote({ title, text }: { title: string; text: string | null | undefined }) {
  if (!text) return null;
  return (
    <Section title={title}>
      {/* It scrolls, so the keyboard must reach it. */}
      <pre
        role="group"
        aria-label={title}
        tabIndex={0}
        className={clsx(BLOCK, "max-h-64 overflow-y-auto whitespace-pre-wrap")}
      >
        {text}
      </pre>
    </Section>
  );
}
