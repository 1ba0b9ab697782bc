import { keepPreviousData, matchQuery, useQuery, useQueryClient } from "@tanstack/react-query";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import { useCallback } from "react";
import { useProgram } from "@/components/programs/program-ui";
import type { HookReport } from "@/lib/hook";
import type { AppRouter } from "@/server/api/router";

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export function useStatus() {
  return useQuery(useTRPC().status.queryOptions()).data;
}

export function useReport(agent?: string) {
  return useQuery(useTRPC().hooks.report.queryOptions({ agent }, { placeholderData: keepPreviousData }));
}

function namesById({ hooks }: HookReport): Record<string, string> {
  return Object.fromEntries(hooks.filter(({ id, name }) => id !== name).map(({ id, name }) => [id, name]));
}

/** History knows a hook by its id, which is all that is left of one that is gone. */
export function useHookName(): (id: string) => string {
  const { data: names = {} } = useQuery(useTRPC().hooks.report.queryOptions({}, { select: namesById }));
  const { nameFromId } = useProgram();
  return (id) => (Object.hasOwn(names, id) ? names[id] : nameFromId?.(id)) ?? id;
}

/** Reads again all that comes from the user's files. The timeline keeps itself up to date, row by row. */
export function useRefresh() {
  const trpc = useTRPC();
  const queries = useQueryClient();
  return useCallback(
    () => queries.invalidateQueries({ predicate: (query) => !matchQuery(trpc.timeline.pathFilter(), query) }),
    [queries, trpc],
  );
}
