import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import { useState } from "react";
import { Ago } from "@/components/runs/ago";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { RESTART_STEPS, type RestartProgress as Progress, type RestartStep } from "@/lib/gateway";

const LABELS: Record<RestartStep, string> = {
  shutdown: "Shutdown",
  waiting: "Waiting",
  "start-up": "Start-up",
  back: "Back",
};

/** A restart that went well is no news to someone who opens the page later. */
const NEWS_MS = 60_000;

function sentenceOf({ step, way, isDeferred, askedAt, backAt }: Progress): string {
  if (backAt) return `The gateway is back, after ${Math.round((backAt - askedAt) / 1000)} s.`;
  if (step === "start-up") return "The gateway is starting, and loading its plugins and hooks.";
  if (step === "waiting")
    return `${way === "command" ? "`openclaw gateway restart` was run. " : ""}Waiting for the gateway to answer.`;
  return isDeferred
    ? "The gateway is finishing its work in progress first."
    : "The gateway is shutting down.";
}

function StepIcon({ position, hasFailed }: { position: number; hasFailed: boolean }) {
  if (position !== 0) return <ToneIcon tone={position < 0 ? "good" : "off"} />;
  if (hasFailed) return <ToneIcon tone="bad" />;
  return <LoaderCircle size={14} className="text-accent motion-safe:animate-spin" />;
}

export function RestartProgress({ progress }: { progress: Progress }) {
  const [shownAt] = useState(Date.now);
  const { step, trouble, askedAt, backAt } = progress;
  if (backAt && backAt < shownAt - NEWS_MS) return null;
  const current = backAt ? RESTART_STEPS.length : RESTART_STEPS.indexOf(step);

  return (
    <section aria-label="Restart" className={clsx("card space-y-1.5 px-4 py-3", trouble && "border-bad/30")}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <ol className="flex flex-wrap gap-x-3 gap-y-1 text-[13px] sm:gap-x-6">
          {RESTART_STEPS.map((it, index) => (
            <li
              key={it}
              aria-current={it === step ? "step" : undefined}
              className="flex items-center gap-1.5 text-muted aria-[current]:font-semibold aria-[current]:text-ink"
            >
              <StepIcon position={index - current} hasFailed={trouble !== null} />
              {LABELS[it]}
            </li>
          ))}
        </ol>
        <p className="text-xs text-muted">
          Restart asked for <Ago time={askedAt} />
        </p>
      </div>
      <p role="status" className={clsx("whitespace-pre-line", trouble && "text-bad")}>
        <Text>{trouble ?? sentenceOf(progress)}</Text>{" "}
        {backAt && (
          <Link href={timelineUrl({ last: "15m" })} className="link">
            See what fired
          </Link>
        )}
      </p>
    </section>
  );
}
