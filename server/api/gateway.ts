import * as z from "zod";
import { MAX_SESSION_SEARCH, RESTART_WAYS, type RestartState } from "@/lib/gateway";
import { listChannels } from "@/server/openclaw/overview/channels";
import { readHealth } from "@/server/openclaw/overview/health";
import { readLog } from "@/server/openclaw/overview/log";
import { readOverview } from "@/server/openclaw/overview/overview";
import { listSessions } from "@/server/openclaw/overview/sessions";
import { agentId } from "./inputs";
import { notFor, openClawProcedure, procedure, router } from "./trpc";

const event = z.string().max(200);

const NO_RESTART: RestartState = {
  offer: { unavailable: "A remote gateway is restarted on its own machine." },
  progress: null,
};

const sourcesProcedure = procedure.use(({ ctx: { openClaw, remoteGateway }, next }) => {
  const sources = (openClaw ?? remoteGateway)?.sources();
  if (!sources) throw notFor("OpenClaw");
  return next({ ctx: { sources } });
});

export const gatewayRouter = router({
  overview: sourcesProcedure.query(({ ctx }) => readOverview(ctx.sources)),

  health: sourcesProcedure.query(({ ctx }) => readHealth(ctx.sources)),

  channels: sourcesProcedure.query(({ ctx }) => listChannels(ctx.sources)),

  sessions: sourcesProcedure
    .input(z.object({ search: z.string().max(MAX_SESSION_SEARCH).default("") }))
    .query(({ ctx, input }) =>
      listSessions(ctx.sources, input.search, async () => (await ctx.timeline.facets()).sessions),
    ),

  log: sourcesProcedure.query(({ ctx }) => readLog(ctx.sources)),

  reloadHooks: openClawProcedure.mutation(({ ctx }) => ctx.openClaw.gateway.reloadHooks()),

  restartState: sourcesProcedure.query(({ ctx }) => ctx.openClaw?.restarts.state() ?? NO_RESTART),

  restart: openClawProcedure
    .input(z.object({ way: z.enum(RESTART_WAYS) }))
    .mutation(({ ctx, input }) => ctx.openClaw.restarts.start(input.way)),

  firePlan: openClawProcedure
    .input(z.object({ event }))
    .query(({ ctx, input }) => ctx.openClaw.firing.plan(input.event)),

  fire: openClawProcedure
    .input(z.object({ event, agent: agentId, allowModelCall: z.boolean().optional() }))
    .mutation(({ ctx, input }) => ctx.openClaw.firing.fire(input)),
});
