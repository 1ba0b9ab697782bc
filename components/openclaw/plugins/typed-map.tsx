"use client";

import { useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useTRPC } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Pending } from "@/components/ui/states";
import type { MappedTypedHook } from "@/lib/plugins";
import { typedParams } from "./search-params";
import { TypedRow } from "./typed-row";

const isInUse = ({ listeners }: MappedTypedHook) => listeners.some(({ idle }) => idle === null);

/** Below the events, and only those in use until all are asked for. */
export function TypedMap() {
  const { data, error, refetch } = useQuery(useTRPC().plugins.typed.queryOptions());
  const [{ typed: showsAll, event: open }, setParams] = useQueryStates(typedParams);
  if (!data) return <Pending what="the typed hooks" error={error} retry={refetch} className="card" />;

  const { hooks, isObserved } = data;
  const shown = hooks.filter(
    (hook) => showsAll || isInUse(hook) || hook.strays.length > 0 || hook.name === open,
  );
  return (
    <section aria-label="Typed hooks" className="space-y-2 pt-2">
      <div className="flex flex-wrap items-end justify-between gap-2">
        <div>
          <h2 className="text-base font-semibold">Typed hooks</h2>
          <p className="text-muted">
            Only plugins get these, and some can block or change what happens. {hooks.filter(isInUse).length}{" "}
            of {hooks.length} are in use,{" "}
            {isObserved ? "as the recorder sees them" : "as far as is known without the recorder"}.
          </p>
        </div>
        <Button aria-pressed={showsAll} onClick={() => void setParams({ typed: !showsAll })}>
          Show all {hooks.length}
        </Button>
      </div>
      {shown.length > 0 && (
        <div className="card @container pb-2">
          {[...new Set(shown.map(({ stage }) => stage))].map((stage) => (
            <div key={stage}>
              <h3 className="px-4 pt-3 pb-1 font-semibold">{stage}</h3>
              <ul>
                {shown
                  .filter((hook) => hook.stage === stage)
                  .map((hook) => (
                    <TypedRow
                      key={hook.name}
                      hook={hook}
                      isOpen={hook.name === open}
                      onToggle={() => void setParams({ event: hook.name === open ? null : hook.name })}
                    />
                  ))}
              </ul>
            </div>
          ))}
        </div>
      )}
    </section>
  );
}
