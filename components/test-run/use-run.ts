import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";

export interface RunState<Finished> {
  last: Finished | "cancelled" | undefined;
  error: Error | null;
  isRunning: boolean;
}

/** One run at a time. The last result stays until there is a new one, so the page holds still. */
export function useRun<Request, Finished extends object>(
  run: (request: Request, signal: AbortSignal) => Promise<Finished>,
  onFinish?: (finished: Finished) => void,
) {
  const running = useRef<AbortController>(null);
  const [last, setLast] = useState<Finished | "cancelled">();

  const { mutate, reset, isPending, error } = useMutation({
    mutationFn(request: Request) {
      running.current = new AbortController();
      return run(request, running.current.signal);
    },
  });

  // Nobody could see or cancel a run that outlived its panel.
  useEffect(() => () => running.current?.abort(), []);

  return {
    last,
    error,
    isRunning: isPending,
    start(request: Request) {
      mutate(request, {
        onSuccess(finished) {
          setLast(finished);
          onFinish?.(finished);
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
