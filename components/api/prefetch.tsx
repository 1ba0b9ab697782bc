import { dehydrate, HydrationBoundary } from "@tanstack/react-query";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { headers } from "next/headers";
import { cache, type ReactNode } from "react";
import type { AppRouter } from "@/server/api/router";
import { createQueryClient } from "./query-client";

/** The API for server components, called in process. Each request has a cache of its own. */
export const serverApi = cache(() => {
  const api = globalThis.hookscopeApi;
  if (!api) throw new Error("The pages need Hookscope's own server. Start it with `npm start`.");
  const queries = createQueryClient();
  const trpc = createTRPCOptionsProxy<AppRouter>({
    router: api.router,
    ctx: async () => api.context(await headers()),
    queryClient: queries,
  });
  return { trpc, queries };
});

/** A read that fails is left to the browser, which repeats it and shows the error in its place. */
export async function prefetch(...reads: Promise<unknown>[]) {
  await Promise.allSettled(reads);
}

/**
 * React takes many times as long over a large object as over its JSON. The layout and the page both hand over
 * the report, and it is sent once because both get the same object from here.
 */
const serializeData = cache((data: unknown) => ({ json: JSON.stringify(data) }));

/** Hands what this request has prefetched to the browser. */
export function Hydrate({ children }: { children: ReactNode }) {
  return (
    <HydrationBoundary state={dehydrate(serverApi().queries, { serializeData })}>
      {children}
    </HydrationBoundary>
  );
}
