import { QueryClient } from "@tanstack/react-query";
import { shareHooks } from "./share-hooks";

const REPORT_KEY = [["hooks", "report"]];

export function createQueryClient() {
  const queries = new QueryClient({
    defaultOptions: {
      // The live stream says when data is stale and when to try again. Loopback works with no network.
      queries: { staleTime: Infinity, retry: false, networkMode: "always" },
      mutations: { networkMode: "always" },
      hydrate: { deserializeData: ({ json }: { json?: string }): unknown => json && JSON.parse(json) },
    },
  });
  queries.setQueryDefaults(REPORT_KEY, { structuralSharing: shareHooks });
  return queries;
}
