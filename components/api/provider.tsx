"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink } from "@trpc/client";
import { useSearchParams } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { ProgramContext } from "@/components/programs/program-ui";
import { PROGRAM_UI } from "@/components/programs/ui";
import { ReviewProvider } from "@/components/review/review-provider";
import { UnsavedProvider } from "@/components/review/unsaved-guard";
import { FailureNotifier } from "@/components/runs/failure-notifier";
import { useIsNotifier } from "@/components/runs/notification-state";
import { TargetContext } from "@/components/ui/link";
import { uiOf, type UiId } from "@/lib/status";
import { withTarget } from "@/lib/target-url";
import type { AppRouter } from "@/server/api/router";
import { TRPCProvider, useStatus } from "./client";
import { LiveProvider } from "./live";
import { createQueryClient } from "./query-client";
import { API_URL, fetchApi } from "./transport";

function createClient(target: string | null) {
  const url = withTarget(API_URL, target);
  return createTRPCClient<AppRouter>({
    links: [
      splitLink({
        condition: (operation) => operation.type === "subscription",
        true: httpSubscriptionLink({ url }),
        // A draft may hold a secret, which has no place in an address.
        false: httpLink({ url, fetch: fetchApi, methodOverride: "POST" }),
      }),
    ],
  });
}

/** An edit of the config can make a target another kind, whose pages are not the ones that are loaded. */
function ReloadUnless({ ui }: { ui: UiId }) {
  const status = useStatus();
  const isOther = status ? uiOf(status) !== ui : false;
  useEffect(() => {
    if (isOther) location.reload();
  }, [isOther]);
  return null;
}

export function ApiProvider({ program, children }: { program: UiId; children: ReactNode }) {
  // Another target is another page load, so nothing that is cached here can be taken for its.
  const [target] = useState(useSearchParams().get("target"));
  const [client] = useState(() => createClient(target));
  const [queries] = useState(createQueryClient);
  const isNotifier = useIsNotifier(target);
  return (
    <TargetContext value={target}>
      <ProgramContext value={PROGRAM_UI[program]}>
        <QueryClientProvider client={queries}>
          <TRPCProvider trpcClient={client} queryClient={queries}>
            <LiveProvider whileHidden={isNotifier}>
              <UnsavedProvider>
                <ReviewProvider>{children}</ReviewProvider>
                <ReloadUnless ui={program} />
                {isNotifier && <FailureNotifier />}
              </UnsavedProvider>
            </LiveProvider>
          </TRPCProvider>
        </QueryClientProvider>
      </ProgramContext>
    </TargetContext>
  );
}
