import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import type { TestRequest, TestResult } from "@/lib/test-run";

export interface FinishedRun {
  result: TestResult;
  /** The handler's lines as they were for this run, where it failed on one of them. */
  source: string[];
}

/** One run at a time. The last result stays until there is a new one, so the page holds still. */
export function useTestRun(onFinish: (result: TestResult) => void) {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queries = useQueryClient();
  const running = useRef<AbortController>(null);
  const [last, setLast] = useState<FinishedRun | "cancelled">();

  async function sourceOf({ id, agent, draft }: TestRequest): Promise<string[]> {
    if (draft?.handler !== undefined) return draft.handler.split(/\r?\n/);
    const files = await queries.query(trpc.hooks.files.queryOptions({ id, agent })).catch(() => null);
    return files?.handler?.lines.map((tokens) => tokens.map(({ text }) => text).join("")) ?? [];
  }

  const { mutate, reset, isPending, error } = useMutation({
    async mutationFn(request: TestRequest): Promise<FinishedRun> {
      running.current = new AbortController();
      const result = await client.tests.run.mutate(request, { signal: running.current.signal });
      return { result, source: result.handlerPlace ? await sourceOf(request) : [] };
    },
  });

  // Nobody could see or cancel a run that outlived its panel.
  useEffect(() => () => running.current?.abort(), []);

  return {
    last,
    error,
    isRunning: isPending,
    start(request: TestRequest) {
      mutate(request, {
        onSuccess(finished) {
          setLast(finished);
          onFinish(finished.result);
        },
        onError: () => setLast(undefined),
      });
    },
    cancel() {
      reset();
      running.current?.abort();
      setLast("cancelled");
    },
  };
}
