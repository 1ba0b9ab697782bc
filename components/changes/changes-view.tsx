"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useEffect, useState } from "react";
import { useTRPC } from "@/components/api/client";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState, ErrorState, Loading } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { ChangeRow } from "./change-row";
import { changesParams, NONE_OPEN, PAGING } from "./search-params";

export function ChangesView() {
  return (
    <>
      <div>
        <h1 className="page-title">Changes</h1>
        <p className="text-muted">
          Newest first. Undo takes back one change and keeps the later ones. Past 500 changes or 100 MB, the
          oldest expire.
        </p>
      </div>
      <ChangeList />
    </>
  );
}

function useHistory() {
  const query = useInfiniteQuery(useTRPC().changes.page.infiniteQueryOptions({}, PAGING));
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = query;
  const pages = data?.pages.length ?? 0;

  // A live update cancels the read of an older page, so the wish for one is kept until it is met.
  const [wanted, setWanted] = useState(0);
  const loadingOlder = pages < wanted && hasNextPage && !isError;
  useEffect(() => {
    if (loadingOlder && !isFetching) void fetchNextPage();
  }, [loadingOlder, isFetching, fetchNextPage]);

  return { query, loadingOlder, showOlder: () => setWanted(pages + 1) };
}

function ChangeList() {
  const [{ change: asked }, setParams] = useQueryStates(changesParams);
  const { query, loadingOlder, showOlder } = useHistory();
  const changes = query.data?.pages.flatMap((page) => page.changes) ?? [];
  const open = asked ?? changes[0]?.id;
  const show = (change: number) => void setParams({ change });
  const failure = query.error && (
    <ErrorState
      title="The changes could not be read"
      error={query.error}
      retry={query.isFetchNextPageError ? query.fetchNextPage : query.refetch}
    />
  );

  if (query.isPending) return <Loading what="changes" className="card" />;
  if (changes.length === 0) {
    return (
      failure ?? (
        <EmptyState
          icon={History}
          title="Nothing has been changed yet"
          action={
            <Link href="/hooks" className={buttonClass()}>
              See all hooks
            </Link>
          }
        >
          <Text>
            {
              "Changes to your hooks will appear here, whether they are made in this console, with the `hookscope` command or in the files themselves."
            }
          </Text>
        </EmptyState>
      )
    );
  }

  return (
    <>
      {asked !== null && asked > NONE_OPEN && !changes.some(({ id }) => id === asked) && (
        <LinkedChange id={asked} onClose={() => show(NONE_OPEN)} />
      )}
      <div className="card divide-y">
        {changes.map((change) => (
          <ChangeRow
            key={change.id}
            change={change}
            open={change.id === open}
            linked={change.id === asked}
            onToggle={() => show(change.id === open ? NONE_OPEN : change.id)}
          />
        ))}
      </div>
      {failure ??
        (query.hasNextPage && (
          <Button className="self-center" onClick={showOlder}>
            {loadingOlder ? "Loading…" : "Show older changes"}
          </Button>
        ))}
    </>
  );
}

/** A link may name a change that is pages down the list. It is fetched alone, and shown above. */
function LinkedChange({ id, onClose }: { id: number; onClose: () => void }) {
  const { data, error, refetch } = useQuery(
    useTRPC().changes.page.queryOptions({ cursor: id + 1, limit: 1 }),
  );
  if (error) return <ErrorState title={`Change #${id} could not be read`} error={error} retry={refetch} />;
  if (!data) return <Loading what={`change #${id}`} className="card" />;
  const change = data.changes.find((change) => change.id === id);
  return (
    <div className="card">
      {change ? (
        <ChangeRow change={change} open linked onToggle={onClose} />
      ) : (
        <p className="px-4 py-3 text-muted">There is no change #{id}.</p>
      )}
    </div>
  );
}
