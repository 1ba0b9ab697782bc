import { UserX } from "lucide-react";
import { useQueryState } from "nuqs";
import type { useReport } from "@/components/api/client";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState, ErrorState, Loading } from "@/components/ui/states";
import { Text } from "@/components/ui/text";

/** Stands in for a report that is not there, or not yet. */
export function ReportFallback({ query: { error, refetch } }: { query: ReturnType<typeof useReport> }) {
  const [agent] = useQueryState("agent");
  if (!error) return <Loading what="hooks" className="card" />;
  if (agent === null || error.data?.code !== "NOT_FOUND") {
    return <ErrorState title="The hooks could not be read" error={error} retry={refetch} />;
  }
  return (
    <EmptyState
      icon={UserX}
      title="No such agent"
      action={
        <Link href="/hooks" className={buttonClass()}>
          Show the default agent
        </Link>
      }
    >
      <Text>{error.message}</Text>
    </EmptyState>
  );
}
