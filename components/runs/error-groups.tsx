import Link from "next/link";
import { PlaceLink } from "@/components/hook-detail/place-link";
import { timelineUrl } from "@/components/timeline/search-params";
import type { HookFiles } from "@/lib/hook";
import type { ErrorGroup } from "@/lib/runs";
import { count } from "@/lib/text";
import { Ago } from "./ago";
import type { RunScope } from "./use-runs";

interface ErrorGroupsProps {
  groups: ErrorGroup[];
  scope: RunScope;
  files: HookFiles | undefined;
}

export function ErrorGroups({ groups, scope, files }: ErrorGroupsProps) {
  return (
    <ul className="divide-y">
      {groups.map(({ error, place, id, firstTime, lastTime, ...group }, index) => (
        // Every field changes with the latest error, and a new key would take the focus away.
        <li key={index} className="space-y-1.5 px-4 py-3 text-xs">
          <pre className="line-clamp-4 leading-5 whitespace-pre-wrap text-bad">{error}</pre>
          <div className="flex flex-wrap items-baseline gap-x-4 gap-y-2">
            <p className="mr-auto text-muted">
              <strong className="font-semibold text-ink">{count(group.count, "time")}</strong>
              {group.count > 1 ? (
                <>
                  {" "}
                  · first <Ago time={firstTime} /> · last <Ago time={lastTime} />
                </>
              ) : (
                <>
                  {" "}
                  · <Ago time={lastTime} />
                </>
              )}
            </p>
            {place && <PlaceLink place={place} files={files} />}
            <Link href={timelineUrl({ ...scope, outcome: "error", id })} prefetch={false} className="link">
              Open in the timeline
            </Link>
          </div>
        </li>
      ))}
    </ul>
  );
}
