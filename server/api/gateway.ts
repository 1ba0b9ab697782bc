import * as z from "zod";
import { agentId } from "./inputs";
import { procedure, router } from "./trpc";

const event = z.string().max(200);

export const gatewayRouter = router({
  reloadHooks: procedure.mutation(({ ctx }) => ctx.gateway.reloadHooks()),

  restart: procedure.mutation(({ ctx }) => ctx.gateway.restart()),

  firePlan: procedure.input(z.object({ event })).query(({ ctx, input }) => ctx.firing.plan(input.event)),

  fire: procedure
    .input(z.object({ event, agent: agentId, allowModelCall: z.boolean().optional() }))
    .mutation(({ ctx, input }) => ctx.firing.fire(input)),
});
