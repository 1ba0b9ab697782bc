import clsx from "clsx";
import { useStatus } from "@/components/api/client";
import { FixButton } from "@/components/problems/fix-button";
import { SeverityIcon } from "@/components/problems/problem-list";
import { useReview } from "@/components/review/use-review";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Path, Text } from "@/components/ui/text";
import { LockableToggle } from "@/components/ui/toggle";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import {
  FACT_SOURCES,
  hookCount,
  PLUGIN_ORIGINS,
  PLUGIN_SLOTS,
  PLUGIN_STATES,
  type PluginRow,
} from "@/lib/plugins";
import type { Problem } from "@/lib/problem";
import { PluginHooks } from "./plugin-hooks";

/** Always through the review: a plugin does more than its hooks show. */
function PluginSwitch({ plugin: { id, on, locked, isRecorder } }: { plugin: PluginRow }) {
  const review = useReview();
  const readOnly = useStatus()?.readOnly;
  if (isRecorder) {
    return (
      <Link href="/settings" className="link text-xs leading-5">
        Settings
      </Link>
    );
  }
  return (
    <LockableToggle
      aria-label={id}
      locked={locked ?? readOnly}
      checked={on}
      onCheckedChange={(on) => review({ kind: "plugin", id, on })}
    />
  );
}

function ProblemLine({ problem: { severity, summary, message, place, fix } }: { problem: Problem }) {
  return (
    <div className="flex gap-2 text-[13px] leading-5">
      <SeverityIcon severity={severity} />
      <p className="min-w-0 flex-1 whitespace-pre-line wrap-anywhere">
        <strong className="font-semibold">
          <Text>{`${summary}.`}</Text>
        </strong>{" "}
        <span className="text-muted">
          <Text>{message}</Text> {place && <Path {...place} />}
        </span>
      </p>
      {fix && <FixButton fix={fix} className={`${buttonClass()} h-7!`} />}
    </div>
  );
}

export function PluginItem({ plugin }: { plugin: PluginRow }) {
  const { id, name, description, version, origin, dir, slots, reason, source, problems } = plugin;
  const { label, tone } = PLUGIN_STATES[plugin.state];
  const isShipped = origin === "bundled";
  const tags = [
    origin && PLUGIN_ORIGINS[origin],
    plugin.isBundle && "bundle",
    !isShipped && version,
    ...slots.map(({ slot, held }) => `${held ? "holds" : "can fill"} the ${PLUGIN_SLOTS[slot]} slot`),
  ];
  const hasHooks = hookCount(plugin) > 0;

  return (
    <article aria-label={id} className="space-y-2 px-4 py-2.5">
      <div className="grid grid-cols-[minmax(0,1fr)_4rem] items-start gap-x-4 gap-y-1 lg:grid-cols-[minmax(0,1fr)_17rem_4rem]">
        <div>
          <div className="flex flex-wrap items-baseline gap-x-2">
            <h3 className="font-semibold wrap-anywhere">{id}</h3>
            <span className="text-xs text-muted">{tags.filter(Boolean).join(" · ")}</span>
          </div>
          <p title={description} className="line-clamp-2 text-xs leading-5 text-muted">
            {description || (name !== id && name)}
          </p>
          {dir && !isShipped && (
            <p className="text-muted wrap-anywhere">
              <Path file={dir} />
            </p>
          )}
        </div>
        <div className="max-lg:col-span-2 max-lg:row-start-2">
          <p className="flex flex-wrap items-center gap-x-1.5">
            <ToneIcon tone={tone} />
            <span className={clsx("font-semibold", TONE_TEXT[tone])}>{label}</span>
            <span className="text-xs text-muted">· {FACT_SOURCES[source]}</span>
          </p>
          <p className="text-xs leading-5 text-muted">
            <Text>{reason}</Text>
          </p>
        </div>
        <div className="flex justify-end">
          <PluginSwitch plugin={plugin} />
        </div>
      </div>
      {problems.map((problem, index) => (
        <ProblemLine key={index} problem={problem} />
      ))}
      {hasHooks && (
        <div className="rounded-lg bg-page px-3 py-1.5">
          <PluginHooks plugin={plugin} />
        </div>
      )}
    </article>
  );
}
