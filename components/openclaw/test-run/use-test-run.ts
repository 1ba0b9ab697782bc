import { useQueryClient } from "@tanstack/react-query";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import type { TestRequest, TestResult } from "@/lib/test-run";
import { useRun } from "@/components/test-run/use-run";

export interface FinishedRun {
  result: TestResult;
  /** The handler's lines as they were for this run, where it failed on one of them. */
  source: string[];
}

export function useTestRun(onFinish: (result: TestResult) => void) {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queries = useQueryClient();

  async function sourceOf({ id, agent, draft }: TestRequest): Promise<string[]> {
    if (draft?.handler !== undefined) return draft.handler.split(/\r?\n/);
    const files = await queries.query(trpc.hooks.files.queryOptions({ id, agent })).catch(() => null);
    return files?.handler?.lines.map((tokens) => tokens.map(({ text }) => text).join("")) ?? [];
  }

  async function run(request: TestRequest, signal: AbortSignal): Promise<FinishedRun> {
    const result = await client.tests.run.mutate(request, { signal });
    return { result, source: result.handlerPlace ? await sourceOf(request) : [] };
  }

  return useRun(run, ({ result }) => onFinish(result));
}
