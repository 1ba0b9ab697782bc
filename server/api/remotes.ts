import * as z from "zod";
import { newRemote } from "@/lib/remote";
import { refuse } from "@/server/errors";
import { procedure, router, type ApiContext } from "./trpc";

const bookOf = ({ remotes }: ApiContext) =>
  remotes ?? refuse("Remote gateways are added from an OpenClaw install, and not in the demo.");

export const remotesRouter = router({
  list: procedure.query(({ ctx }) => ctx.remotes?.list() ?? []),

  add: procedure.input(newRemote).mutation(({ ctx, input }) => ({ key: bookOf(ctx).add(input) })),

  remove: procedure
    .input(z.object({ name: z.string().max(64) }))
    .mutation(({ ctx, input }) => bookOf(ctx).remove(input.name)),
});
