import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useTRPC } from "@/components/api/client";
import { ErrorState, Loading } from "@/components/ui/states";
import { describeSession } from "@/lib/event-text";
import { capitalize } from "@/lib/text";
import { Marked } from "./marked";
import { Facts } from "@/components/ui/panel";

export function MemoryReader({ agent, name, search }: { agent: string; name: string; search: string }) {
  const { data: memory, error, refetch } = useQuery(useTRPC().bundled.memory.queryOptions({ agent, name }));
  if (error) return <ErrorState title="This memory could not be read" error={error} retry={refetch} />;
  if (!memory) return <Loading what="the memory" />;

  return (
    <article aria-label={name} tabIndex={0} className="space-y-3 overflow-y-auto rounded-lg @2xl:max-h-120">
      <h3 className="font-mono text-[13px] font-semibold">{name}</h3>
      <Facts
        facts={{
          Written: memory.written,
          Session: describeSession(memory.session),
          "Session key": <code>{memory.sessionKey}</code>,
          "Session id": memory.sessionId && <code>{memory.sessionId}</code>,
          Source: memory.source,
          "Reset reason": memory.reason,
        }}
      />
      {memory.turns.length > 0 ? (
        <ol aria-label="Conversation" className="space-y-2">
          {memory.turns.map(({ role, text }, index) => (
            <li key={index} className={clsx("rounded-lg px-3 py-2", role === "user" ? "bg-inset" : "border")}>
              <p className="text-xs font-medium text-muted">{capitalize(role ?? "note")}</p>
              <p dir="auto" className="text-[13px] leading-5 whitespace-pre-wrap">
                <Marked search={search}>{text}</Marked>
              </p>
            </li>
          ))}
        </ol>
      ) : (
        !memory.isCut && <p className="text-muted">This file holds no messages.</p>
      )}
      {memory.isCut && (
        <p className="text-xs text-warning">
          This file goes on past 1 MiB. Open it in an editor to read the rest.
        </p>
      )}
    </article>
  );
}
