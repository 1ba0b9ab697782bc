import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useState, type SyntheticEvent } from "react";
import { useTRPC } from "@/components/api/client";
import { SeverityIcon } from "@/components/problems/problem-list";
import { ListPanel } from "@/components/ui/panel";
import type { LogLine } from "@/lib/gateway";
import { shortTime } from "@/lib/local-time";
import { count } from "@/lib/text";
import { ASKS_GATEWAY, Gap } from "./parts";

const POLL_MS = 2000;

export function LogPanel() {
  const { data, error } = useQuery(
    useTRPC().gateway.log.queryOptions(undefined, { ...ASKS_GATEWAY, refetchInterval: POLL_MS }),
  );
  const [held, setHeld] = useState<LogLine[] | null>(null);
  const latest = data?.rows ?? [];
  const lines = held ?? latest;
  const waiting = held ? latest.filter(({ time }) => time > (held[0]?.time ?? 0)).length : 0;

  /** The lines hold still under the pointer, with the focus, and once scrolled. */
  function settle({ currentTarget: list, type }: SyntheticEvent<HTMLElement>) {
    const isPointedAt = type !== "pointerleave" && list.matches(":hover");
    const isRead = isPointedAt || list.matches(":focus") || list.scrollTop > 0;
    setHeld((before) => (isRead ? (before ?? latest) : null));
  }

  const aside =
    waiting > 0 ? (
      <button type="button" onClick={() => setHeld(null)} className="link text-[13px]">
        Show {count(waiting, "new line")}
      </button>
    ) : (
      <span className="text-xs text-muted">
        {held ? "Held while you read" : "Hooks, reloads and starts, newest first"}
      </span>
    );
  return (
    <ListPanel title="Log" aside={aside}>
      {lines.length > 0 && (
        <ol
          aria-label="Log lines"
          tabIndex={0}
          onPointerEnter={settle}
          onPointerLeave={settle}
          onFocus={settle}
          onBlur={settle}
          onScroll={settle}
          className="max-h-80 overflow-y-auto py-1.5 font-mono text-xs leading-5 -outline-offset-2"
        >
          {lines.map(({ time, level, subsystem, text }, index) => (
            <li key={index} className="flex flex-wrap gap-x-3 px-4 py-0.5 lg:flex-nowrap">
              <span className="shrink-0 text-muted">{shortTime(time, 1000)}</span>
              <span className="shrink-0 text-muted lg:w-28">{subsystem}</span>
              <span className="w-3.5 shrink-0">{level !== "info" && <SeverityIcon severity={level} />}</span>
              <span className={clsx("w-full min-w-0 whitespace-pre-wrap", level === "error" && "text-bad")}>
                {text}
              </span>
            </li>
          ))}
        </ol>
      )}
      <Gap listing={data} error={error} empty="The end of the log says nothing about hooks." />
    </ListPanel>
  );
}
