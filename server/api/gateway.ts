import * as z from "zod";
import { MAX_SESSION_SEARCH, RESTART_WAYS } from "@/lib/gateway";
import { listChannels } from "@/server/openclaw/overview/channels";
import { readHealth } from "@/server/openclaw/overview/health";
import { readLog } from "@/server/openclaw/overview/log";
import { readOverview } from "@/server/openclaw/overview/overview";
import { listSessions } from "@/server/openclaw/overview/sessions";
import { agentId } from "./inputs";
import { openClawProcedure, router } from "./trpc";

const event = z.string().max(200);

export const gatewayRouter = router({
  overview: openClawProcedure.query(({ ctx }) => readOverview(ctx.openClaw.sources())),

  health: openClawProcedure.query(({ ctx }) => readHealth(ctx.openClaw.sources())),

  channels: openClawProcedure.query(({ ctx }) => listChannels(ctx.openClaw.sources())),

  sessions: openClawProcedure
    .input(z.object({ search: z.string().max(MAX_SESSION_SEARCH).default("") }))
    .query(({ ctx, input }) =>
      listSessions(ctx.openClaw.sources(), input.search, async () => (await ctx.timeline.facets()).sessions),
    ),

  log: openClawProcedure.query(({ ctx }) => readLog(ctx.openClaw.sources())),

  reloadHooks: openClawProcedure.mutation(({ ctx }) => ctx.openClaw.gateway.reloadHooks()),

  restartState: openClawProcedure.query(({ ctx }) => ctx.openClaw.restarts.state()),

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
