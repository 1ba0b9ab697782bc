import { useHookName, useReport } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { useFirstFew } from "@/components/ui/first-few";
import { Link } from "@/components/ui/link";

export function HookLinks({ label, ids }: { label: string; ids: string[] }) {
  const hooks = useReport().data?.hooks;
  const nameOf = useHookName();
  const [shown, more] = useFirstFew(ids, { limit: 6 });
  if (ids.length === 0) return null;

  return (
    <div className="flex items-baseline gap-1.5">
      <dt className="shrink-0 text-muted">{label}</dt>
      <dd className="flex min-w-0 flex-wrap items-baseline gap-x-2.5">
        {shown.map((id) =>
          // History outlives its hooks, and a link to one that is gone would lead nowhere.
          hooks?.some((hook) => hook.id === id) ? (
            <Link key={id} href={hookUrl(id)} prefetch={false} className="link">
              {nameOf(id)}
            </Link>
          ) : (
            <span key={id}>{nameOf(id)}</span>
          ),
        )}
        {more}
      </dd>
    </div>
  );
}
