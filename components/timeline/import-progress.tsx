import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";

const REFRESH_MS = 500;

/** A bar for each long log that is still being read. New rows have it asked for again, as they do the status. */
export function ImportProgress() {
  const { data: imports = [] } = useQuery(
    useTRPC().history.imports.queryOptions(undefined, {
      refetchInterval: ({ state }) => (state.data?.length ? REFRESH_MS : false),
    }),
  );
  return imports.map(({ path, bytes, bytesRead }) => {
    const name = `Reading ${path.split(/[\\/]/).at(-1) ?? path}`;
    const percent = Math.floor((100 * bytesRead) / bytes);
    return (
      <div key={path} className="card flex flex-wrap items-center gap-x-3 gap-y-1.5 px-3.5 py-2 text-xs">
        <strong title={path} className="font-semibold">
          {name}
        </strong>
        <div
          role="progressbar"
          aria-label={name}
          aria-valuenow={percent}
          className="h-1.5 min-w-24 flex-1 overflow-hidden rounded-full bg-inset"
        >
          <div className="h-full bg-accent" style={{ width: `${percent}%` }} />
        </div>
        <span className="text-muted tabular-nums">
          {percent}%. Search and counts cover what is read so far.
        </span>
      </div>
    );
  });
}
