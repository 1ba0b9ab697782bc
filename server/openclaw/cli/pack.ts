import { SOURCE_LABELS, type PackRequest, type PackReview } from "@/lib/packs";
import { placeText } from "@/server/cli/format";
import { interruption, type CommonOptions } from "@/server/cli/options";
import { diffLines } from "@/server/cli/preview";
import { agrees, READ_ONLY, save, type SaveOptions } from "@/server/cli/save";
import { paint, plain, print, printJson } from "@/server/cli/terminal";
import { Failure, refuse } from "@/server/errors";
import type { Host } from "@/server/host";
import { openDesk } from "../changes";
import { TIME_LIMIT_MS } from "../packs/command";
import { listPacks } from "../packs/list";
import { carryOut, NOT_IN_DEMO, propose, type PackDesk } from "../packs/steps";
import { visitDesk } from "./desk";
import { lookAt } from "./look";
import { setUp } from "./setup";

type InstallOptions = Omit<SaveOptions, "wait"> & { overwrite?: boolean };

const warning = (text: string) => `${paint("warning", "warning")} ${plain(text)}`;

export async function list(options: CommonOptions): Promise<void> {
  const { survey } = await lookAt({ ...(await setUp(options)), offline: true }, undefined);
  const { fault } = survey.install.state;
  if (fault) throw new Failure("io", `OpenClaw's records of packs cannot be read: ${fault}.`);
  const packs = listPacks(survey);
  if (options.json) {
    printJson({ packs });
    return;
  }

  if (packs.length === 0) print("No pack is installed.");
  for (const { id, version, state, source, hooks } of packs) {
    const origin = source ? `  ${SOURCE_LABELS[source.kind]} ${plain(source.text)}` : "";
    print(`${paint("strong", plain(`${id} ${version ?? ""}`.trim()))}  ${state}${origin}`);
    print(`  ${plain(hooks.map(({ name }) => name).join(", "))}`);
  }
}

function reviewLines(host: Host, review: PackReview): string[] {
  const { id, version, dir, hooks, dependencies, overwrites, warnings, hold } = review;
  return [
    paint("strong", `${plain(`${id} ${version ?? ""}`.trim())}, into ${placeText(host, { file: dir })}`),
    ...hooks.map(({ name, events }) => `  ${plain(`${name}: ${events.join(", ") || "no events"}`)}`),
    ...(dependencies.length > 0 ? [plain(`Installed with it: ${dependencies.join(", ")}`)] : []),
    ...diffLines(host, hold.diffs),
    ...hold.notes.map(plain),
    ...[...(overwrites ? [overwrites] : []), ...warnings].map(warning),
  ];
}

/** Installs or updates: shows what the source holds, asks, and runs OpenClaw's command. */
export async function bringIn(request: PackRequest, options: InstallOptions): Promise<void> {
  if (options.demo) refuse(NOT_IN_DEMO);
  if (options.readOnly && !options.dryRun) throw new Failure("read-only", READ_ONLY);
  const setup = await setUp(options);
  const { host } = setup;
  const { survey, gateway } = await lookAt(setup, undefined);
  const changes = openDesk(host, setup.dataDir, () => gateway);
  const desk: PackDesk = {
    host,
    preview: (intent) => changes.preview(intent),
    save: (intent, accepted) => changes.save(intent, { source: "cli", accept: ({ id }) => id === accepted }),
  };
  const say = options.json ? console.error : print;
  const onLine = (line: string) => console.error(plain(survey.install.mask(line)));

  let outcome = await propose(desk, request, { signal: AbortSignal.timeout(TIME_LIMIT_MS), onLine });
  const verdict = "review" in outcome ? "saved" : "unchanged";
  if ("review" in outcome) {
    const { review } = outcome;
    for (const line of reviewLines(host, review)) say(line);
    if (options.dryRun) {
      if (options.json) printJson({ outcome: "dry-run", review });
      return;
    }
    if (options.yes && review.overwrites && request.verb === "install" && !options.overwrite)
      refuse("Nothing was installed. Pass --overwrite as well to replace that folder.");
    const question = `Its code will run inside your gateway. Trust it${review.overwrites ? ", and replace that folder" : ""}?`;
    if (!options.yes && !(await agrees(question)))
      refuse("Nothing was installed. Pass --yes to trust it without being asked.");

    const signal = AbortSignal.any([interruption(), AbortSignal.timeout(TIME_LIMIT_MS)]);
    outcome = await carryOut(desk, outcome, { signal, onLine }).catch((error: unknown) => {
      if (signal.aborted && error === signal.reason) refuse("It was stopped, and nothing was installed.");
      throw error;
    });
  }
  say(plain(outcome.message));
  for (const text of outcome.warnings) say(warning(text));
  if (outcome.needsReload) say("A running gateway has the new code once it has reloaded its hooks.");
  if (options.json) printJson({ outcome: verdict, ...outcome });
}

export function remove(id: string, options: SaveOptions): Promise<void> {
  return save(visitDesk, options, () => ({ kind: "pack-remove", id }));
}
