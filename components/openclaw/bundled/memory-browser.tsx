import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { NotebookText, SearchX } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { useReport, useTRPC } from "@/components/api/client";
import { useDebounced } from "@/components/ui/browser";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { SearchField } from "@/components/ui/search-field";
import { EmptyState, ErrorState, Loading } from "@/components/ui/states";
import { MAX_MEMORY_FILES, MAX_MEMORY_SEARCH, type MemoryPage } from "@/lib/bundled";
import { describeSession } from "@/lib/event-text";
import { count } from "@/lib/text";
import { Marked } from "./marked";
import { MemoryReader } from "./memory-reader";
import { Panel } from "@/components/ui/panel";

const TYPING_MS = 200;

const memoryParams = {
  /** The page's own, which only sets where the browser starts. */
  agent: parseAsString,
  memoryAgent: parseAsString,
  find: parseAsString.withDefault(""),
  memory: parseAsString,
};

export function MemoryBrowser() {
  const [params, setParams] = useQueryStates(memoryParams);
  const agents = useReport(params.agent ?? undefined).data?.agents ?? [];
  const agent = params.memoryAgent ?? params.agent ?? undefined;
  const search = useDebounced(params.find.trim().slice(0, MAX_MEMORY_SEARCH), TYPING_MS);
  const query = useInfiniteQuery(
    useTRPC().bundled.memories.infiniteQueryOptions(
      { agent, search },
      {
        getNextPageParam: (page) => page.nextCursor,
        placeholderData: keepPreviousData,
        trpc: { abortOnUnmount: true },
      },
    ),
  );
  const folder = query.error ? undefined : query.data?.pages[0];
  // A file written between two pages pushes a row into both.
  const rows = new Map(query.data?.pages.flatMap(({ memories }) => memories).map((row) => [row.name, row]));
  const selected = params.memory ?? folder?.memories[0]?.name;

  return (
    <Panel title="Memory files" place={folder?.dir}>
      <div className="flex flex-wrap gap-2">
        <SearchField
          label="Search memory files"
          value={params.find}
          maxLength={MAX_MEMORY_SEARCH}
          onChange={(find) => void setParams({ find, memory: null })}
          className="min-w-48 flex-1"
        />
        {(agents.length > 1 || params.memoryAgent) && (
          <div className="max-w-full">
            <Select
              aria-label="Whose memory files"
              value={agent ?? folder?.agent ?? ""}
              onChange={({ target }) => void setParams({ memoryAgent: target.value, memory: null })}
            >
              {agent && !agents.some(({ id }) => id === agent) && (
                <option value={agent}>Choose an agent</option>
              )}
              {agents.map(({ id }) => (
                <option key={id} value={id}>{`Agent: ${id}`}</option>
              ))}
            </Select>
          </div>
        )}
      </div>
      {query.error ? (
        <ErrorState title="The memory files could not be listed" error={query.error} retry={query.refetch} />
      ) : !folder ? (
        <Loading what="memory files" />
      ) : selected ? (
        <div
          aria-busy={query.isPlaceholderData}
          className="grid grid-cols-1 items-start gap-4 @2xl:grid-cols-[17rem_minmax(0,1fr)]"
        >
          <div className="max-h-64 space-y-2 overflow-y-auto @2xl:max-h-120">
            <ul aria-label="Memory files, newest first" className="space-y-1">
              {[...rows.values()].map((row) => (
                <MemoryRow
                  key={row.name}
                  row={row}
                  search={search}
                  isSelected={row.name === selected}
                  onSelect={() => void setParams({ memory: row.name })}
                />
              ))}
            </ul>
            {query.hasNextPage && (
              <Button className="w-full -outline-offset-2" onClick={() => void query.fetchNextPage()}>
                {query.isFetchingNextPage ? "Loading…" : "Show older"}
              </Button>
            )}
          </div>
          <MemoryReader key={selected} agent={folder.agent} name={selected} search={search} />
        </div>
      ) : folder.counts.own > 0 ? (
        <EmptyState icon={SearchX} title="No memory file matches">
          The text is looked for just as typed, in any case. Try a shorter part of it.
        </EmptyState>
      ) : (
        <EmptyState icon={NotebookText} title="No memory files yet">
          While this hook is on, it writes one at each /new or /reset, and at each daily or idle reset.
        </EmptyState>
      )}
      {folder && <p className="text-xs text-muted">{describeFolder(folder.counts)}</p>}
    </Panel>
  );
}

interface MemoryRowProps {
  row: MemoryPage["memories"][number];
  search: string;
  isSelected: boolean;
  onSelect: () => void;
}

function MemoryRow({ row, search, isSelected, onSelect }: MemoryRowProps) {
  return (
    <li>
      <button
        type="button"
        aria-current={isSelected}
        onClick={onSelect}
        className="block w-full space-y-0.5 rounded-lg border border-transparent px-2.5 py-2 text-left text-xs -outline-offset-2 hover:bg-inset aria-[current=true]:border-accent/60 aria-[current=true]:bg-accent/5"
      >
        <code className="block font-medium">{row.name}</code>
        <span className="block text-muted">
          {describeSession(row.session) || row.sessionKey} ·{" "}
          {row.reason ? `${row.reason} reset` : `from ${row.source ?? "unknown"}`}
        </span>
        <span className="line-clamp-2">
          <Marked search={search}>{row.excerpt}</Marked>
        </span>
      </button>
    </li>
  );
}

function describeFolder({ own, others, unreadable, unlisted }: MemoryPage["counts"]): string {
  return [
    own > 0 && `${count(own, "file")} from this hook. The first 1 MiB of each is shown and searched.`,
    others > 0 && `Left out: ${count(others, "other file")} in the folder.`,
    unreadable > 0 && `${count(unreadable, "file")} could not be read; check the permissions.`,
    unlisted > 0 &&
      `Only the latest ${count(MAX_MEMORY_FILES, "file")} are listed, which leaves out ${unlisted}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
