"use client";

import clsx from "clsx";
import { Pause, Play } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useMemo, useState } from "react";
import { useStream, type StreamState } from "@/components/api/live";
import { useProgram } from "@/components/programs/program-ui";
import { RecorderNotice } from "@/components/recorder/recorder-notice";
import { useDebounced, useMediaQuery } from "@/components/ui/browser";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/states";
import { Dot, TONE_TEXT } from "@/components/ui/tone";
import type { Tone } from "@/lib/hook";
import { EventFeed } from "./event-feed";
import { ExportMenu } from "./export-menu";
import { FilterBar } from "./filter-bar";
import { EventHistogram } from "./histogram";
import { ImportProgress } from "./import-progress";
import { filterParams, toFilter } from "./search-params";

export function TimelineView() {
  const [params, setParams] = useQueryStates(filterParams);
  const { recorder, timeline } = useProgram();
  const [paused, setPaused] = useState(false);
  const q = useDebounced(params.q, 200);
  const filter = useMemo(() => toFilter({ ...params, q }), [params, q]);
  const span = params.last;
  // Null until hydrated. Rows wait for that too, because their times are in the viewer's zone.
  const wide = useMediaQuery("(width >= 78rem)");

  return (
    <div className="flex flex-1 flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <h1 className="mr-1 page-title">Timeline</h1>
        <StreamLabel paused={paused} />
        <div className="ml-auto flex gap-2">
          <Button onClick={() => setPaused(!paused)}>
            {paused ? <Play size={13} /> : <Pause size={13} />}
            {paused ? "Resume" : "Pause"}
          </Button>
          <ExportMenu filter={filter} span={span} />
        </div>
      </div>
      <RecorderNotice adds={recorder.addsToTimeline} />
      {timeline.Notice && <timeline.Notice />}
      <ImportProgress />
      <FilterBar />
      {wide === null ? (
        <>
          <div className="card h-19.5" />
          <Loading what="events" className="card min-h-96 flex-1" />
        </>
      ) : (
        <>
          <EventHistogram
            filter={filter}
            span={span}
            buckets={wide ? 120 : 48}
            paused={paused}
            // An entry of its own, so that Back zooms out.
            onRange={(from, to) => void setParams({ last: null, from, to }, { history: "push" })}
          />
          <EventFeed
            filter={filter}
            span={span}
            paused={paused}
            wide={wide}
            onClear={() => void setParams(null)}
          />
        </>
      )}
    </div>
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
