import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/api/client";
import { listUrl } from "@/components/hooks/search-params";
import { Ago } from "@/components/runs/ago";
import { timelineUrl } from "@/components/timeline/search-params";
import { useDebounced } from "@/components/ui/browser";
import { Link } from "@/components/ui/link";
import { ListPanel } from "@/components/ui/panel";
import { SearchField } from "@/components/ui/search-field";
import { Text } from "@/components/ui/text";
import { MAX_SESSION_SEARCH, MAX_SESSIONS, type SessionRules } from "@/lib/gateway";
import { ASKS_GATEWAY, Gap, Note } from "./parts";

export function Sessions() {
  const [query, setQuery] = useQueryState("q", parseAsString.withDefault(""));
  const search = useDebounced(query.trim().slice(0, MAX_SESSION_SEARCH), 200);
  const { data, error } = useQuery(
    useTRPC().gateway.sessions.queryOptions(
      { search },
      { ...ASKS_GATEWAY, placeholderData: keepPreviousData },
    ),
  );
  const field = (
    <SearchField
      label="Search sessions"
      value={query}
      onChange={(value) => void setQuery(value)}
      maxLength={MAX_SESSION_SEARCH}
      className="w-52"
    />
  );
  return (
    <ListPanel title="Sessions" aside={field}>
      <ul className="max-h-72 divide-y overflow-y-auto empty:hidden">
        {data?.rows.map(({ key, title, updatedAt }) => (
          <li key={key} className="px-4 py-1.5">
            <div className="flex items-baseline justify-between gap-x-4">
              <Link href={timelineUrl({ session: key })} prefetch={false} className="link truncate">
                {title || key}
              </Link>
              <span className="shrink-0 text-xs text-muted">{updatedAt && <Ago time={updatedAt} />}</span>
            </div>
            {title && <code className="block truncate text-xs text-muted">{key}</code>}
          </li>
        ))}
      </ul>
      {data?.hasMore && <Note>{`Only ${MAX_SESSIONS} are shown. Search to find the others.`}</Note>}
      <Gap listing={data} error={error} empty={search ? "No session matches." : "There is no session yet."} />
    </ListPanel>
  );
}

export function Resets({ rules }: { rules: SessionRules | null }) {
  return (
    <ListPanel title="When sessions reset">
      {rules ? (
        <dl className="divide-y text-[13px]">
          {rules.resets.map(({ event, cases, note }) => (
            <Rule key={event} note={note} lines={cases.length > 0 ? cases : ["Never fires"]}>
              <Link href={listUrl("/hooks", { event })} title="The hooks on this event" className="link">
                <code className="text-xs">{event}</code>
              </Link>
            </Rule>
          ))}
          <Rule lines={[`\`${rules.dmScope.value}\``]} note={rules.dmScope.note}>
            {rules.dmScope.label}
          </Rule>
        </dl>
      ) : (
        <Note>This is unknown until the config can be read.</Note>
      )}
    </ListPanel>
  );
}

function Rule({ lines, note, children }: { lines: string[]; note?: string; children: ReactNode }) {
  return (
    <div className="grid items-baseline gap-x-3 px-4 py-2 sm:grid-cols-[8.5rem_minmax(0,1fr)]">
      <dt className="font-medium">{children}</dt>
      <dd>
        {lines.map((line) => (
          <p key={line}>
            <Text>{line}</Text>
          </p>
        ))}
        {note && (
          <p className="text-xs text-muted">
            <Text>{note}</Text>
          </p>
        )}
      </dd>
    </div>
  );
}
