import { retention } from "@/lib/retention";
import { procedure, router } from "./trpc";

export const historyRouter = router({
  usage: procedure.query(({ ctx }) => ctx.timeline.usage()),

  imports: procedure.query(({ ctx }) => ctx.timeline.imports()),

  setRetention: procedure.input(retention).mutation(({ ctx, input }) => ctx.timeline.setRetention(input)),

  clear: procedure.mutation(({ ctx }) => ctx.timeline.clear()),
});
