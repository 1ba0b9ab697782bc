import { useId, type ReactNode } from "react";
import { Path } from "./text";

export function Panel({ title, place, children }: { title: string; place?: string; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="card @container space-y-3 p-4">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {place && (
          <span className="min-w-0 text-muted">
            <Path file={place} />
          </span>
        )}
      </div>
      {children}
    </section>
  );
}

/** A card whose rows run from edge to edge. */
export function ListPanel({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="card min-w-0 divide-y overflow-hidden">
      <div className="flex min-h-12 flex-wrap items-center justify-between gap-x-4 gap-y-1 px-4 py-1.5">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="grid grid-cols-[max-content_minmax(0,1fr)] gap-x-4 text-xs leading-5">
      {Object.entries(facts)
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
