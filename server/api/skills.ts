import * as z from "zod";
import { remoteSkills } from "@/server/openclaw/skills/remote";
import { notFor, procedure, router } from "./trpc";

const agent = z.string().max(200).optional();

const skillsProcedure = procedure.use(({ ctx: { openClaw, remoteGateway }, next }) => {
  const skills = openClaw?.skills ?? (remoteGateway && remoteSkills(remoteGateway));
  if (!skills) throw notFor("OpenClaw");
  return next({ ctx: { skills } });
});

export const skillsRouter = router({
  report: skillsProcedure
    .input(z.object({ agent }))
    .query(({ ctx, input }) => ctx.skills.report(input.agent)),

  detail: skillsProcedure
    .input(z.object({ id: z.string().min(1).max(1000), agent }))
    .query(({ ctx, input }) => ctx.skills.detail(input.id, input.agent)),
});
