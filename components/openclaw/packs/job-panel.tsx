import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import { use, useEffect, useRef } from "react";
import { useStatus } from "@/components/api/client";
import { changeUrl } from "@/components/changes/search-params";
import { ProgramControlContext } from "@/components/programs/control";
import { Remarks } from "@/components/review/consequences";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { HomeContext, Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { isUnderWay, packName, type Pack, type PackJob } from "@/lib/packs";
import { withTilde } from "@/lib/text";
import { PackHooks } from "./pack-hooks";
import { PackReview } from "./pack-review";
import { usePackJob } from "./use-pack-job";

const ENDINGS = { done: "good", failed: "bad", cancelled: "off" } as const;

function titleOf({ request, state, review, message }: PackJob): string {
  const isUpdate = request.verb === "update";
  const subject = packName(
    request.verb,
    review?.id ?? (isUpdate ? request.id : request.source),
    review?.version,
  );
  return {
    reading: `Reading ${subject}…`,
    review: `${isUpdate ? "Update" : "Install"} ${subject}?`,
    running: `${isUpdate ? "Updating" : "Installing"} ${subject}…`,
    done: message ?? "",
    failed: isUpdate ? "Not updated" : "Not installed",
    cancelled: "Cancelled",
  }[state];
}

export function JobPanel({ job, pack }: { job: PackJob; pack: Pack | undefined }) {
  const { state, review } = job;
  const panel = useRef<HTMLElement>(null);

  // The button that led to each state is disabled or gone by then.
  useEffect(() => {
    if (!document.activeElement?.matches("input, a, :is(button, summary):not(:disabled)"))
      panel.current?.focus();
    else if (state === "review") panel.current?.scrollIntoView({ block: "nearest" });
  }, [state]);

  return (
    <section
      ref={panel}
      tabIndex={-1}
      aria-label={job.request.verb === "update" ? "Update" : "Installation"}
      className={clsx(
        "card flex scroll-mt-4 flex-col gap-3 p-4 outline-none",
        state === "review" && "border-accent",
      )}
    >
      <h2 aria-live="polite" className="flex items-center gap-2 font-semibold">
        {state === "reading" || state === "running" ? (
          <LoaderCircle size={14} className="text-accent motion-safe:animate-spin" />
        ) : (
          state !== "review" && <ToneIcon tone={ENDINGS[state]} />
        )}
        <span className="min-w-0">
          <Text>{titleOf(job)}</Text>
        </span>
      </h2>
      {state === "review" && review ? (
        <PackReview job={job} review={review} />
      ) : (
        <Course job={job} pack={pack} />
      )}
    </section>
  );
}

function Course({ job, pack }: { job: PackJob; pack: Pack | undefined }) {
  const { state, message, warnings, output, change, needsReload } = job;
  const { dismiss } = usePackJob();
  const gateway = use(ProgramControlContext);
  const isConnected = useStatus()?.connection.state === "connected";

  return (
    <>
      {state !== "done" && message && (
        <p role={state === "failed" ? "alert" : undefined} className="text-[13px] leading-5">
          <Text>{message}</Text>
        </p>
      )}
      {state === "done" && pack?.state === "installed" && <PackHooks pack={pack} />}
      <Remarks preview={{ restart: "none", warnings, notes: needsReload ? [RELOAD_NOTE] : [] }} />
      {output.length > 0 && <Output lines={output} />}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="flex-1 text-xs text-muted">
          {dismiss.error && <Text>{dismiss.error.message}</Text>}
          {change !== null && (
            <Link href={changeUrl(change)} prefetch={false} className="link">
              Change #{change}
            </Link>
          )}
        </p>
        {needsReload && isConnected && (
          <Button
            variant="primary"
            disabled={gateway?.isBusy}
            onClick={() => gateway?.perform({ gateway: "reload" })}
          >
            Reload hooks
          </Button>
        )}
        <Button onClick={() => dismiss.mutate({ job: job.id })}>
          {isUnderWay(job) ? "Cancel" : "Close"}
        </Button>
      </div>
    </>
  );
}

const RELOAD_NOTE =
  "A running gateway has the new handlers once it has reloaded its hooks. Files that they import stay as they were until it is restarted.";

/** Reversed, so that it stays at its end as lines arrive, unless it has been scrolled. */
function Output({ lines }: { lines: string[] }) {
  return (
    <div
      role="log"
      aria-label="Output"
      tabIndex={0}
      className="flex max-h-56 flex-col-reverse overflow-y-auto rounded-lg bg-inset px-3 py-2"
    >
      <pre className="text-xs leading-5 whitespace-pre-wrap">
        {withTilde(lines.join("\n"), use(HomeContext))}
      </pre>
    </div>
  );
}
