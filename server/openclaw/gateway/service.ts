import * as z from "zod";
import type { RestartState } from "@/lib/gateway";
import type { Connection } from "@/lib/status";
import { refuse } from "@/server/errors";
import { parseJson } from "@/server/json";
import type { Install } from "../install";
import { openClawCommand } from "../packs/command";
import { run } from "../packs/run";
import type { Survey } from "../survey";
import type { Rpc } from "./rpc";

/** Longer than the command's own waits, so that it is hardly ever cut short. */
const LIMIT_MS = 15 * 60_000;
const NOT_FOUND =
  "`openclaw gateway restart` cannot be run, since `openclaw` is not on PATH. Restart the gateway where it runs.";

const outcome = z.object({
  result: z.string().optional(),
  message: z.string().optional(),
  error: z.string().optional(),
});

/** The RPC where the gateway answers and has it, and otherwise the command. */
export function restartOffer(
  survey: Survey | null,
  connection: Connection,
  rpc: Rpc | null,
): RestartState["offer"] {
  if (connection.state === "none") return { unavailable: connection.reason };
  if (!survey) return { unavailable: "The config cannot be read, so the gateway would not start again." };
  if (survey.problems.some(({ code }) => code === "other-gateway"))
    return { unavailable: "The gateway on this port serves another install." };
  if (rpc?.has("gateway.restart.request")) return { way: "rpc" };
  if (connection.state === "connecting") return { unavailable: "The gateway is starting." };
  return openClawCommand(survey.install) ? { way: "command" } : { unavailable: NOT_FOUND };
}

/** Runs `openclaw gateway restart` for this install. Rejects in the command's own words. */
export async function restartService(install: Install): Promise<void> {
  const command = openClawCommand(install) ?? refuse(NOT_FOUND);
  const lines: string[] = [];
  const succeeded = await run([...command, "gateway", "restart", "--json"], install.host, {
    signal: AbortSignal.timeout(LIMIT_MS),
    onLine: (line) => lines.push(line),
  });
  const json = lines.slice(lines.lastIndexOf("{"), lines.lastIndexOf("}") + 1).join("\n");
  const { result, message, error } = outcome.safeParse(parseJson(json)).data ?? {};
  // With no service installed, it does nothing and calls that a success.
  if (result === "not-loaded")
    refuse(
      "No gateway service is installed. Start it with `openclaw gateway`, or add one with `openclaw gateway install`.",
    );
  if (succeeded) return;
  const said = install.mask(error ?? message ?? lines.slice(-5).join("\n")).slice(0, 1000);
  refuse(`\`openclaw gateway restart\` failed. ${said}`.trim());
}
