import { useState } from "react";
import { useHookName, useReport } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { Link } from "@/components/ui/link";

const SHOWN_AT_FIRST = 6;

export function HookLinks({ label, ids }: { label: string; ids: string[] }) {
  const hooks = useReport().data?.hooks;
  const nameOf = useHookName();
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  if (ids.length === 0) return null;

  return (
    <div className="flex gap-1.5">
      <dt className="shrink-0 text-muted">{label}</dt>
      <dd className="flex min-w-0 flex-wrap gap-x-2.5">
        {ids.slice(0, limit).map((id) =>
          // History outlives its hooks, and a link to one that is gone would lead nowhere.
          hooks?.some((hook) => hook.id === id) ? (
            <Link key={id} href={hookUrl(id)} prefetch={false} className="link">
              {nameOf(id)}
            </Link>
          ) : (
            <span key={id}>{id}</span>
          ),
        )}
        {ids.length > SHOWN_AT_FIRST && (
          <button
            type="button"
            onClick={() => setLimit(ids.length > limit ? Infinity : SHOWN_AT_FIRST)}
            className="rounded-xs text-muted underline underline-offset-2"
          >
            {ids.length > limit ? `and ${ids.length - limit} more` : "Show fewer"}
          </button>
        )}
      </dd>
    </div>
  );
}
