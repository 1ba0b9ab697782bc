import clsx from "clsx";
import { memo } from "react";
import { useStatus } from "@/components/api/client";
import { CardAction } from "@/components/problems/card-action";
import { Flash } from "@/components/runs/flash";
import { RunSummary } from "@/components/runs/run-summary";
import { ChangeNote } from "@/components/switch/change-note";
import { HookSwitch } from "@/components/switch/hook-switch";
import { useHookSwitch } from "@/components/switch/use-hook-switch";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { VERDICTS, type Hook } from "@/lib/hook";
import { ActionText, HookIcon, Triggers, VerdictLabel } from "./hook-parts";
import { LadderBar } from "./ladder-bar";
import { hookUrl } from "./search-params";

interface HookCardProps {
  hook: Hook;
  agent: string | undefined;
  /** Shows a checkbox. */
  selection?: { selected: boolean; onSelect: (selected: boolean) => void };
}

export const HookCard = memo(function HookCard({ hook, agent, selection }: HookCardProps) {
  return (
    <article
      aria-label={hook.name}
      className={clsx(
        "card relative flex flex-col p-4 [contain-intrinsic-size:auto_10.5rem] [content-visibility:auto]",
        selection?.selected ? "border-accent" : "hover:border-edge/60",
      )}
    >
      <Flash time={hook.runs?.last.time} />
      <CardBody hook={hook} agent={agent} selection={selection} />
      {hook.runs && <RunSummary runs={hook.runs} />}
    </article>
  );
});

/** A refreshed report keeps the identity of each part that did not change. */
function differOnlyInRuns({ hook: before, ...a }: HookCardProps, { hook: after, ...b }: HookCardProps) {
  const isSame = (key: keyof Hook) =>
    key === "runs" ? !before.runs === !after.runs : before[key] === after[key];
  return (
    a.agent === b.agent && a.selection === b.selection && (Object.keys(after) as (keyof Hook)[]).every(isSame)
  );
}

/** Most of a card's cost, and so not drawn again for a mere run. */
const CardBody = memo(function CardBody({ hook, agent, selection }: HookCardProps) {
  const control = useHookSwitch(hook, agent);
  const isRecording = useStatus()?.recorder?.state === "recording";
  // A healthy hook's reason tells of its last run. The summary says more, while it is sure to have that run.
  const hasReason = hook.needsAttention || !(hook.runs && isRecording && hook.verdict === "running");
  // A hook can run and still be in trouble, and then its verdict is no warning.
  const isUnderstated = hook.needsAttention && ["good", "expected"].includes(VERDICTS[hook.verdict].tone);
  return (
    <>
      <div className="flex items-start gap-2.5">
        {selection && (
          <label className="relative z-10 -m-2.5 mt-0 flex cursor-pointer p-2.5">
            <input
              type="checkbox"
              aria-label={`Select ${hook.name}`}
              checked={selection.selected}
              onChange={({ target }) => selection.onSelect(target.checked)}
              className="size-4 cursor-pointer accent-accent"
            />
          </label>
        )}
        <HookIcon hook={hook} />
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">
            {/* The link's box covers the card. Whatever else takes the pointer is positioned above it. */}
            <Link
              href={hookUrl(hook.id, { agent })}
              prefetch={false}
              className="rounded-xs after:absolute after:inset-0"
            >
              {hook.name}
            </Link>
          </h2>
          <p className="text-xs text-muted">
            {hook.source}
            {hook.traced && " · traced"}
          </p>
        </div>
        <div className="mt-2">
          <HookSwitch control={control} />
        </div>
      </div>
      <Gist hook={hook} />
      <Triggers hook={hook} limit={2} />
      <ChangeNote control={control} className="relative mt-2.5 rounded-lg border px-2 py-1" />
      <div className="mt-auto pt-3.5">
        <div className="flex items-center justify-between gap-3 border-t pt-2.5">
          <VerdictLabel verdict={hook.verdict} />
          <LadderBar ladder={hook.ladder} />
        </div>
        {hasReason && (
          <div className="mt-2 flex items-baseline justify-between gap-3 text-xs">
            <p className={clsx("min-w-0", isUnderstated ? "text-warning" : "text-muted")}>
              {isUnderstated && <ToneIcon tone="warning" className="mr-1 inline size-3 -translate-y-px" />}
              <Text>{hook.reason}</Text>
            </p>
            <CardAction control={control} agent={agent} />
          </div>
        )}
      </div>
    </>
  );
}, differOnlyInRuns);

/** The folders before a file's name, with the quotes round them. */
const FOLDERS = /(?<!\S)["']?(?:[$~.][^\s/]*)(?:\/[^\s/]+)*\/([^\s/"']+)["']?/g;

/** What the hook is for. Its command stands in for that, or follows it in short. */
function Gist({ hook: { description, action } }: { hook: Hook }) {
  return (
    <div className="my-2 text-muted">
      <p className="line-clamp-2">
        {action && !action.isDescribed ? <ActionText action={action} /> : <Text>{description}</Text>}
      </p>
      {action?.isDescribed && (
        <p className="truncate">
          <ActionText action={{ ...action, text: action.text.replace(FOLDERS, "…/$1") }} />
        </p>
      )}
    </div>
  );
}
