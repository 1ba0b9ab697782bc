import { procedure, router } from "./trpc";

export const gatewayRouter = router({
  reloadHooks: procedure.mutation(({ ctx }) => ctx.gateway.reloadHooks()),

  restart: procedure.mutation(({ ctx }) => ctx.gateway.restart()),
});
