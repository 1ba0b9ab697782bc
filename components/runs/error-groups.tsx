import { ErrorView } from "@/components/timeline/error-view";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import type { ErrorGroup } from "@/lib/runs";
import { count } from "@/lib/text";
import { Ago } from "./ago";
import type { RunScope } from "./use-runs";

export function ErrorGroups({ groups, scope }: { groups: ErrorGroup[]; scope: RunScope }) {
  return (
    <ul className="divide-y">
      {groups.map(({ error, place, id, firstTime, lastTime, ...group }, index) => (
        // A group's text and id change with its latest error, and a new key would take the focus away.
        <li key={index} className="space-y-2 px-4 py-3 text-xs">
          <ErrorView hook={scope.hook} error={error} place={place} />
          <div className="flex flex-wrap justify-between gap-x-4 gap-y-2">
            <p className="text-muted">
              <strong className="font-semibold text-ink">{count(group.count, "time")}</strong> ·{" "}
              {group.count > 1 && (
                <>
                  first <Ago time={firstTime} /> · latest{" "}
                </>
              )}
              <Ago time={lastTime} />
            </p>
            <Link href={timelineUrl({ ...scope, outcome: "error", id })} prefetch={false} className="link">
              Open in the timeline
            </Link>
          </div>
        </li>
      ))}
    </ul>
  );
}
