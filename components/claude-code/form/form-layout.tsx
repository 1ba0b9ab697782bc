import { useIsMutating } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { Banner } from "@/components/ui/banner";
import { Button } from "@/components/ui/button";
import { Text } from "@/components/ui/text";

export function useIsSaving(): boolean {
  return useIsMutating({ mutationKey: useTRPC().changes.save.mutationKey() }) > 0;
}

interface FormLayoutProps {
  /** Why this hook cannot be changed. */
  locked?: string | null;
  fields: ReactNode;
  /** The review, and what goes with it. */
  children: ReactNode;
}

/** Fields with their review beside them, or below where there is no room. */
export function FormLayout({ locked, fields, children }: FormLayoutProps) {
  const readOnly = useStatus()?.readOnly;
  const saving = useIsSaving();
  const reason = locked ?? readOnly;
  return (
    <div className="@container space-y-3">
      {reason && (
        <Banner tone="off" icon={Lock} title="Read-only">
          <Text>{reason}</Text>
        </Banner>
      )}
      <div className="grid grid-cols-1 items-start gap-3 @4xl:grid-cols-2">
        <fieldset disabled={Boolean(reason) || saving} className="card min-w-0 divide-y *:space-y-3 *:p-4">
          {fields}
        </fieldset>
        {!reason && <div className="min-w-0 space-y-3 @4xl:sticky @4xl:top-5">{children}</div>}
      </div>
    </div>
  );
}

/** Stands where the review will be. */
export function NothingToReview({ verb, children }: { verb: string; children: string }) {
  return (
    <div className="card flex items-center justify-between gap-3 px-4 py-3">
      <p className="text-[13px] text-muted">
        <Text>{children}</Text>
      </p>
      <Button disabled>{verb}</Button>
    </div>
  );
}
