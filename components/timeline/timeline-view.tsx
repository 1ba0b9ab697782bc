"use client";

import clsx from "clsx";
import { Pause, Play } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useStream, type StreamState } from "@/components/api/live";
import { useDebounced, useMediaQuery } from "@/components/ui/browser";
import { Button } from "@/components/ui/button";
import { SearchField } from "@/components/ui/search-field";
import { Loading } from "@/components/ui/states";
import { Dot, TONE_TEXT } from "@/components/ui/tone";
import type { Tone } from "@/lib/hook";
import { EventList } from "./event-list";
import { EventPanel } from "./event-panel";
import { FeedFallback } from "./feed-fallback";
import { LoggerNotice } from "./logger-notice";
import { MAX_SEARCH_LENGTH, timelineParams, toFilter } from "./search-params";
import { useFeed } from "./use-feed";

export function TimelineView() {
  const [params, setParams] = useQueryStates(timelineParams);
  const { q, errors, id } = params;
  const [paused, setPaused] = useState(false);
  const [scrolled, setScrolled] = useState(false);
  const filter = toFilter({ ...params, q: useDebounced(q, 200) });
  const feed = useFeed(filter, paused || scrolled || id !== null);
  const select = (id: number | null) => void setParams({ id });
  // Null until hydrated. Rows wait for that too, because their times are in the viewer's zone.
  const wide = useMediaQuery("(width >= 78rem)");

  return (
    <>
      <div className="flex items-center gap-3">
        <h1 className="text-xl font-bold tracking-tight">Timeline</h1>
        <StreamLabel paused={paused} />
        <Button className="ml-auto" onClick={() => setPaused(!paused)}>
          {paused ? <Play size={13} /> : <Pause size={13} />}
          {paused ? "Resume" : "Pause"}
        </Button>
      </div>
      <LoggerNotice />
      <div className="flex gap-2">
        <SearchField
          label="Search events, sessions and errors"
          value={q}
          maxLength={MAX_SEARCH_LENGTH}
          onChange={(q) => void setParams({ q })}
          className="min-w-0 flex-1"
        />
        <Button aria-pressed={errors} onClick={() => void setParams({ errors: !errors })}>
          Errors only
        </Button>
      </div>
      <div className="flex min-h-96 flex-1 gap-3">
        <div className="card relative min-w-0 flex-1 overflow-hidden">
          {wide === null ? (
            <Loading what="events" />
          ) : feed.rows.length > 0 || feed.waiting > 0 ? (
            <EventList
              key={JSON.stringify(filter)}
              feed={feed}
              selectedId={id}
              onSelect={select}
              onScrolled={setScrolled}
            />
          ) : (
            <FeedFallback
              feed={feed}
              filter={filter}
              onClear={() => void setParams({ q: null, errors: null })}
            />
          )}
        </div>
        {id !== null && wide !== null && (
          <EventPanel
            id={id}
            listed={feed.rows.find((row) => row.id === id)}
            sheet={!wide}
            onClose={() => select(null)}
          />
        )}
      </div>
    </>
  );
}

const STREAM_LABELS: Record<StreamState | "paused", { label: string; tone: Tone }> = {
  live: { label: "Live", tone: "good" },
  paused: { label: "Paused", tone: "off" },
  connecting: { label: "Connecting…", tone: "off" },
  unreachable: { label: "Disconnected", tone: "bad" },
  "signed-out": { label: "Disconnected", tone: "bad" },
};

function StreamLabel({ paused }: { paused: boolean }) {
  const stream = useStream();
  const { label, tone } = STREAM_LABELS[paused && stream === "live" ? "paused" : stream];
  return (
    <p role="status" className={clsx("flex items-center gap-1.5 text-xs", TONE_TEXT[tone])}>
      <Dot tone={tone} />
      {label}
    </p>
  );
}
