import * as z from "zod";
import { agentId } from "./inputs";
import { openClawProcedure, router } from "./trpc";

const event = z.string().max(200);

export const gatewayRouter = router({
  reloadHooks: openClawProcedure.mutation(({ ctx }) => ctx.openClaw.gateway.reloadHooks()),

  restart: openClawProcedure.mutation(({ ctx }) => ctx.openClaw.gateway.restart()),

  firePlan: openClawProcedure
    .input(z.object({ event }))
    .query(({ ctx, input }) => ctx.openClaw.firing.plan(input.event)),

  fire: openClawProcedure
    .input(z.object({ event, agent: agentId, allowModelCall: z.boolean().optional() }))
    .mutation(({ ctx, input }) => ctx.openClaw.firing.fire(input)),
});
