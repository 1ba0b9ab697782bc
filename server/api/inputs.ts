import * as z from "zod";

export const agentId = z.string().max(200).optional();
export const hookAddress = z.object({ id: z.string().min(1).max(1000), agent: agentId });
