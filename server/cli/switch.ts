import { createInterface } from "node:readline/promises";
import type { ChangePreview } from "@/lib/change";
import { writeEdits } from "@/server/changes/write";
import { Failure } from "@/server/errors";
import { gatewayAddress } from "@/server/openclaw/address";
import { confirmOnce } from "@/server/openclaw/gateway/ask";
import type { Confirmation } from "@/server/openclaw/gateway/types";
import type { Host } from "@/server/openclaw/host";
import { findHook } from "@/server/openclaw/survey";
import { planSwitch, whyReadOnly } from "@/server/openclaw/switch/plan";
import { placeText } from "./format";
import { lookAt } from "./look";
import { setUp, type CommonOptions } from "./options";
import { paint, plain, print, printJson } from "./terminal";

interface SwitchOptions extends CommonOptions {
  yes?: boolean;
  dryRun?: boolean;
  wait: boolean;
}

function describePlan(host: Host, { title, steps, starts, stops, warnings, notes }: ChangePreview): string[] {
  const moved = (label: string, names: string[]) =>
    names.length > 0 ? [paint("warning", plain(`${label}: ${names.join(", ")}`))] : [];
  const others = [...moved("This also starts", starts), ...moved("This also stops", stops)];
  return [
    paint("strong", plain(title)),
    ...steps.map(({ file, description }) => `  ${plain(description)} in ${placeText(host, { file })}`),
    ...(others.length > 0 ? others : ["No other hook starts or stops."]),
    ...notes.map(plain),
    ...warnings.map((warning) => `${paint("warning", "warning")} ${plain(warning)}`),
  ];
}

/** The end of input counts as no. */
async function agrees(): Promise<boolean> {
  process.stderr.write("Save this change? [y/N] ");
  for await (const answer of createInterface({ input: process.stdin }))
    return /^y(es)?$/i.test(answer.trim());
  return false;
}

export async function switchHook(name: string, on: boolean, options: SwitchOptions): Promise<void> {
  const setup = await setUp(options);
  const { survey, gateway } = await lookAt(setup, options.agent);
  const { install } = survey;
  const hook = findHook(survey, name);
  const { edits, preview } = planSwitch(survey, gateway, hook, on);

  const say = options.json ? console.error : print;
  const finish = (outcome: string, text: string, confirmation: Confirmation | null = null) =>
    options.json ? printJson({ outcome, plan: preview, gateway: confirmation }) : print(plain(text));

  if (edits.length === 0) return finish("unchanged", `\`${hook.id}\` is already ${on ? "on" : "off"}.`);
  for (const line of describePlan(setup.host, preview)) say(line);
  if (options.dryRun) return finish("dry-run", "Nothing was written.");

  const readOnly = options.readOnly ? "Nothing is written with `--read-only`." : whyReadOnly(install);
  if (readOnly) throw new Failure("read-only", readOnly);
  if (!options.yes && !(await agrees()))
    throw new Failure("refused", "Nothing was written. Pass --yes to save without being asked.");

  if (!options.wait || !survey.heardGateway) {
    await writeEdits(edits);
    return finish(
      "saved",
      gateway?.connection.state === "down" ? "Saved. The gateway reads it when it starts." : "Saved.",
    );
  }
  const { state, reason } = await confirmOnce(gatewayAddress(install.config), async () => {
    await writeEdits(edits);
    say("Saved. Waiting for the gateway…");
  });
  const why = reason && install.mask(reason);
  const texts = { applied: "Applied.", refused: `The gateway refused it: ${why ?? ""}`, deferred: why ?? "" };
  finish("saved", texts[state], { state, reason: why });
  if (state === "refused") process.exitCode = 1;
}
