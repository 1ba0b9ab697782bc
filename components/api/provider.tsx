"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink } from "@trpc/client";
import { useState, type ReactNode } from "react";
import { GatewayControlProvider } from "@/components/gateway/control-provider";
import { ReviewProvider } from "@/components/review/review-provider";
import { UnsavedProvider } from "@/components/review/unsaved-guard";
import { FailureNotifier } from "@/components/runs/failure-notifier";
import { useIsNotifier } from "@/components/runs/notification-state";
import type { AppRouter } from "@/server/api/router";
import { TRPCProvider } from "./client";
import { LiveProvider } from "./live";
import { createQueryClient } from "./query-client";
import { API_URL, fetchApi } from "./transport";

const client = createTRPCClient<AppRouter>({
  links: [
    splitLink({
      condition: (operation) => operation.type === "subscription",
      true: httpSubscriptionLink({ url: API_URL }),
      // A draft may hold a secret, which has no place in an address.
      false: httpLink({ url: API_URL, fetch: fetchApi, methodOverride: "POST" }),
    }),
  ],
});

export function ApiProvider({ children }: { children: ReactNode }) {
  const [queries] = useState(createQueryClient);
  const isNotifier = useIsNotifier();
  return (
    <QueryClientProvider client={queries}>
      <TRPCProvider trpcClient={client} queryClient={queries}>
        <LiveProvider whileHidden={isNotifier}>
          <UnsavedProvider>
            <ReviewProvider>
              <GatewayControlProvider>{children}</GatewayControlProvider>
            </ReviewProvider>
            {isNotifier && <FailureNotifier />}
          </UnsavedProvider>
        </LiveProvider>
      </TRPCProvider>
    </QueryClientProvider>
  );
}
