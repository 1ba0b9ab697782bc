import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTRPC } from "@/components/api/client";
import { useDebounced } from "@/components/ui/browser";
import { MAX_PATTERN_LENGTH, MAX_PATTERNS } from "@/lib/bootstrap";
import { count } from "@/lib/text";
import type { Row } from "./use-rows";

const TYPING_PAUSE_MS = 200;
/** A quicker search is over before anyone could cancel it. */
const SLOW_MS = 300;

const TOO_MUCH = `Matches are shown for up to ${count(MAX_PATTERNS, "pattern")}, of up to ${count(MAX_PATTERN_LENGTH, "character")} each.`;

/** Searches as the rows are typed. A search that is overtaken or cancelled is stopped on the server too. */
export function usePreview(rows: Row[], agent: string | undefined) {
  const trpc = useTRPC();
  const queries = useQueryClient();
  const filled = useMemo(() => rows.filter(({ text }) => text.trim()), [rows]);
  const patterns = useDebounced(filled, TYPING_PAUSE_MS).map(({ text }) => text.trim());
  const isTooMuch =
    patterns.length > MAX_PATTERNS || patterns.some(({ length }) => length > MAX_PATTERN_LENGTH);

  const asked = JSON.stringify([agent, patterns]);
  const [cancelled, setCancelled] = useState<string | null>(null);
  if (cancelled !== null && cancelled !== asked) setCancelled(null);
  const isCancelled = cancelled === asked;

  const query = useQuery(
    trpc.bootstrap.preview.queryOptions(
      { agent, patterns },
      {
        enabled: !isCancelled && !isTooMuch,
        placeholderData: keepPreviousData,
        // Nothing watches the workspace, so it is searched again on a return to the window.
        staleTime: 0,
        gcTime: 0,
        trpc: { abortOnUnmount: true },
      },
    ),
  );
  const preview = isCancelled || isTooMuch || query.error ? undefined : query.data;

  return {
    preview,
    fault: isTooMuch ? TOO_MUCH : query.error?.message,
    isCancelled,
    isSlow: useDebounced(query.isFetching, SLOW_MS) && query.isFetching,
    /** Until the answer for its text comes, a row keeps the last one, so that the page holds still. */
    matchesOf(row: Row) {
      const atPlace = preview?.patterns[filled.indexOf(row)];
      return row.text.trim()
        ? ([atPlace, ...(preview?.patterns ?? [])].find((it) => it?.pattern === row.text.trim()) ?? atPlace)
        : undefined;
    },
    cancel: () => {
      setCancelled(asked);
      void queries.cancelQueries(trpc.bootstrap.preview.pathFilter());
    },
    retry: () => (isCancelled ? setCancelled(null) : void query.refetch()),
  };
}
