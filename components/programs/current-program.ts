import { serverApi } from "@/components/api/prefetch";
import { uiOf, type UiId } from "@/lib/status";

/** What serves this request's target. */
export async function currentProgram(): Promise<UiId> {
  const { trpc, queries } = serverApi();
  return uiOf(await queries.query(trpc.status.queryOptions()));
}
