import { serverApi } from "@/components/api/prefetch";
import type { ProgramId } from "@/lib/status";

/** The program behind this request's target. */
export async function currentProgram(): Promise<ProgramId> {
  const { trpc, queries } = serverApi();
  return (await queries.query(trpc.status.queryOptions())).program;
}
