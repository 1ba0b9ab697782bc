import { readPlugins, readTypedHooks, type Vantage } from "@/server/openclaw/plugins/read";
import { notFor, procedure, router, type TargetContext } from "./trpc";

async function vantageOf({ target, openClaw, remoteGateway: remote }: TargetContext): Promise<Vantage> {
  const { hooks } = await target.report();
  if (remote) return { hooks, survey: null, gateway: remote.view(), rpc: remote.rpc(), mask: remote.mask };
  if (!openClaw) throw notFor("OpenClaw");
  const survey = openClaw.survey();
  return { hooks, survey, gateway: openClaw.gatewayView(), rpc: openClaw.rpc(), mask: survey.install.mask };
}

export const pluginsRouter = router({
  report: procedure.query(async ({ ctx }) => readPlugins(await vantageOf(ctx))),
  typed: procedure.query(async ({ ctx }) => readTypedHooks(await vantageOf(ctx))),
});
