import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";
import { useDebounced } from "@/components/ui/browser";
import { Chip } from "@/components/ui/chip";
import { Path, Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { count } from "@/lib/text";
import { MAX_PREVIEWED_HOOKS } from "@/lib/settings";

const SHOWN = 12;

/** The hooks that a folder would bring, as its path is typed. */
export function FolderPreview({ typed }: { typed: string }) {
  const dir = useDebounced(typed.trim(), 250);
  const { data, error } = useQuery(
    useTRPC().settings.folder.queryOptions(
      { dir },
      // Nothing watches a folder until it is saved, so it is read again on coming back to the page.
      { enabled: dir !== "", placeholderData: keepPreviousData, staleTime: 0, gcTime: 0 },
    ),
  );
  const hooks = dir && !error ? (data?.hooks ?? []) : [];
  const orMore = hooks.length >= MAX_PREVIEWED_HOOKS ? " or more" : "";

  return (
    <div className="space-y-1 px-3 text-xs leading-5">
      <p role="status" className="flex gap-1.5 text-muted">
        {!dir ? (
          "Type the path of a hook, a pack, or a folder of hooks."
        ) : error ? (
          <span className="text-bad">
            <Text>{error.message}</Text>
          </span>
        ) : !data ? (
          "Looking…"
        ) : (
          <>
            {hooks.length === 0 && <ToneIcon tone="warning" className="mt-0.75" />}
            <span>
              {!data.exists
                ? "There is no folder at"
                : hooks.length > 0
                  ? `${count(hooks.length, "hook")}${orMore} in`
                  : "No hooks were found in"}{" "}
              <Path file={data.dir} />
            </span>
          </>
        )}
      </p>
      {hooks.length > 0 && (
        <ul className="space-y-1">
          {hooks.slice(0, SHOWN).map(({ name, emoji, events, remark }, index) => (
            <li key={index} className="flex flex-wrap items-baseline gap-x-2 gap-y-0.5">
              <span className="font-semibold">
                {emoji && <span aria-hidden>{emoji} </span>}
                {name}
              </span>
              {events.map((event, index) => (
                <Chip key={index}>{event}</Chip>
              ))}
              {remark && (
                <span className="text-muted">
                  <Text>{remark}</Text>
                </span>
              )}
            </li>
          ))}
          {hooks.length > SHOWN && <li className="text-muted">Only the first {SHOWN} are listed.</li>}
        </ul>
      )}
    </div>
  );
}
