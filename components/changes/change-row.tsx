import clsx from "clsx";
import { ChevronRight, Undo2 } from "lucide-react";
import { useStatus } from "@/components/api/client";
import { DiffView } from "@/components/review/diff-view";
import { useReview } from "@/components/review/use-review";
import { useHydrated } from "@/components/ui/browser";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import type { Change, ChangeStatus } from "@/lib/change";
import type { Tone } from "@/lib/hook";
import { HookLinks } from "./hook-links";
import { changeUrl } from "./search-params";

const SOURCES: Record<Change["source"], string> = {
  browser: "From this console",
  cli: "From the command line",
  outside: "From outside Hookscope",
};

const STATES: Record<ChangeStatus["state"], { word: string; tone: Tone }> = {
  saved: { word: "Saved", tone: "expected" },
  deferred: { word: "Saved", tone: "expected" },
  applied: { word: "Applied", tone: "good" },
  refused: { word: "Refused", tone: "bad" },
};

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

interface ChangeRowProps {
  change: Change;
  open: boolean;
  /** The address names it, so it is brought into sight. */
  linked: boolean;
  onToggle: () => void;
}

const scrollTo = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

export function ChangeRow({ change, open, linked, onToggle }: ChangeRowProps) {
  const { id, status, undoes, undoneBy } = change;
  const { word, tone } = STATES[status.state];
  const moved = new Set([...change.starts, ...change.stops]);
  return (
    <article aria-label={`Change ${id}`} className="space-y-2.5 px-4 py-3">
      <div ref={linked ? scrollTo : undefined} className="flex scroll-my-40 items-start gap-3">
        <div className="min-w-0 flex-1 space-y-1">
          <h2>
            <button
              type="button"
              aria-expanded={open}
              onClick={onToggle}
              className="flex w-full gap-1.5 rounded-xs text-left"
            >
              <ChevronRight size={14} className={clsx("mt-0.75 text-muted", open && "rotate-90")} />
              <span className="shrink-0 text-muted tabular-nums">#{id}</span>{" "}
              <span className={clsx("font-semibold", undoneBy !== null && "text-muted")}>
                <Text>{change.title}</Text>
              </span>
            </button>
          </h2>
          <div className="space-y-0.5 pl-5 text-xs leading-5">
            <p className="flex flex-wrap gap-x-4 text-muted">
              <span className={clsx("flex items-center gap-1 font-semibold", TONE_TEXT[tone])}>
                <ToneIcon tone={tone} />
                {word}
              </span>
              <span>{SOURCES[change.source]}</span>
              <LocalTime time={change.time} />
              {undoes !== null && <ChangeLink label="Undoes" id={undoes} />}
              {undoneBy !== null && <ChangeLink label="Undone by" id={undoneBy} />}
            </p>
            {/* Why a change is only saved is the same for most of them, so it waits for the row to open. */}
            {status.reason && (open || status.state === "refused") && (
              <p className={status.state === "refused" ? "text-bad" : "text-muted"}>
                <Text>{status.reason}</Text>
              </p>
            )}
            <dl className="flex flex-wrap gap-x-4 empty:hidden">
              {!change.hooks.every((hook) => moved.has(hook)) && (
                <HookLinks label="About" ids={change.hooks} />
              )}
              <HookLinks label="Starts" ids={change.starts} />
              <HookLinks label="Stops" ids={change.stops} />
            </dl>
          </div>
        </div>
        {undoneBy === null && <UndoButton id={id} />}
      </div>
      {open && (
        <div className="sm:pl-5">
          <DiffView diffs={change.diffs} />
        </div>
      )}
    </article>
  );
}

function UndoButton({ id }: { id: number }) {
  const review = useReview();
  if (useStatus()?.readOnly) return null;
  return (
    <Button aria-label={`Undo change ${id}`} onClick={() => review({ kind: "undo", change: id })}>
      <Undo2 size={13} className="max-sm:hidden" />
      Undo
    </Button>
  );
}

function ChangeLink({ label, id }: { label: string; id: number }) {
  return (
    <Link href={changeUrl(id)} prefetch={false} scroll={false} className="link">
      {label} #{id}
    </Link>
  );
}

/** Empty until hydrated: the server does not know the viewer's zone. */
function LocalTime({ time }: { time: string }) {
  const text = useHydrated() && WHEN.format(new Date(time));
  return (
    <time dateTime={time} className="tabular-nums">
      {text}
    </time>
  );
}
