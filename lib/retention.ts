import * as z from "zod";

export const retention = z.object({
  days: z.number().int().min(1).max(3650),
  megabytes: z.number().int().min(10).max(100_000),
});

export type Retention = z.infer<typeof retention>;

export const DEFAULT_RETENTION: Retention = { days: 90, megabytes: 2000 };

export interface HistoryUsage {
  file: string;
  events: number;
  bytes: number;
  oldestTime: number | null;
  retention: Retention;
}
