import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import type { AppRouter } from "@/server/api/router";

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export function useStatus() {
  return useQuery(useTRPC().status.queryOptions()).data;
}

export function useReport(agent?: string) {
  return useQuery(useTRPC().hooks.report.queryOptions({ agent }, { placeholderData: keepPreviousData }));
}
