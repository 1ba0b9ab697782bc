import * as z from "zod";
import type { Mask } from "@/server/mask";
import type { Answer, Rpc } from "../gateway/rpc";
import type { GatewayView } from "../gateway/types";
import type { Survey } from "../survey";

/** What the gateway's page is made from. Either the files or the gateway may be missing. */
export interface Sources {
  /** Null without files to read. */
  survey: Survey | null;
  view: GatewayView;
  rpc: Rpc | null;
  /** Where the gateway is reached. */
  url: string | null;
  mask: Mask;
}

export async function ask<Result>(
  { rpc, mask }: Sources,
  method: string,
  params: object,
  schema: z.ZodType<Result>,
): Promise<Answer<Result>> {
  if (!rpc) return { ok: false, reason: "The gateway is not connected." };
  const answer = await rpc.ask(method, params, schema);
  return answer.ok ? answer : { ok: false, reason: mask(answer.reason) };
}

/** A value of the wrong type counts as unset, so that one odd key hides no other. */
export const loose = <Value>(schema: z.ZodType<Value>) => schema.optional().catch(undefined);

export const text = loose(z.string());
export const flag = loose(z.boolean());
export const epochMs = loose(z.number().min(0).max(8.64e15));
