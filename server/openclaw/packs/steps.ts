import { isDeepStrictEqual } from "node:util";
import type { ChangePreview, SaveResult } from "@/lib/change";
import type { CheckedIntent } from "@/lib/intent";
import { packName, type PackJob, type PackRequest, type PackReview } from "@/lib/packs";
import { Failure, messageOf, refuse } from "@/server/errors";
import { showPath, type Host } from "@/server/host";
import { code, codeList } from "@/server/wording";
import { whyReadOnly } from "../changes";
import { readInstall, type Install } from "../install";
import { survey, type Survey } from "../survey";
import { NO_OPENCLAW, openClawCommand, runPluginsCommand } from "./command";
import type { PackContents } from "./contents";
import { turnover } from "./edits";
import { findPack } from "./list";
import { recordsOf } from "./records";
import { overwritten, reviewOf } from "./review";
import type { Progress } from "./run";
import { argumentFor, npmSource, parseSource, type PackSource } from "./source";

/** The way to the config, which is the console's or the command line's. */
export interface PackDesk {
  host: Host;
  preview(intent: CheckedIntent): Promise<ChangePreview>;
  /** Writes only if `accepted` is the id of the plan. */
  save(intent: CheckedIntent, accepted: string): Promise<SaveResult>;
}

export interface Proposal {
  verb: PackRequest["verb"];
  contents: PackContents;
  review: PackReview;
}

export type Ending = Pick<PackJob, "warnings" | "change" | "needsReload"> & { message: string };

export const NOT_IN_DEMO = "The demo has no OpenClaw to install a pack with.";

export function whyUnavailable(install: Install): string | null {
  const { host, state, paths } = install;
  if (state.fault) return `OpenClaw's database ${showPath(host, state.file)} cannot be read: ${state.fault}.`;
  if (paths.stateMovesTo)
    return `OpenClaw has yet to move ${showPath(host, paths.stateDir)}. Start its gateway once, and try again.`;
  return whyReadOnly(install.config) ?? (openClawCommand(install) ? null : NO_OPENCLAW);
}

async function look({ host }: PackDesk): Promise<Survey> {
  const install = await readInstall(host);
  const obstacle = whyUnavailable(install);
  return obstacle ? refuse(obstacle) : survey(install, null);
}

function updateSource(current: Survey, id: string): PackSource {
  const { state, dir } = findPack(current, id);
  if (state !== "installed" && overwritten(current, id))
    refuse(`${showPath(current.install.host, dir)} no longer holds this pack. Move that folder away first.`);
  const { source, spec } = recordsOf(current.install).get(id) ?? {};
  if (source !== "npm" || !spec)
    refuse(`OpenClaw updates only packs from npm. To update ${code(id)}, install it again from its source.`);
  if (current.install.state.pluginIds.includes(id))
    refuse(
      `A plugin is named ${code(id)} too, and OpenClaw would update both. Install ${code(`npm:${spec}`)} again instead.`,
    );
  return npmSource(spec);
}

async function contentsOf(source: PackSource, { install }: Survey, progress: Progress) {
  return (await import("./inspect")).inspect(source, install.config.host, progress);
}

const holding = ({ id, hooks }: PackContents): CheckedIntent => ({
  kind: "pack-hold",
  id,
  hooks: hooks.map(({ name, key }) => ({ name, key })),
});

/** Finds out what a request comes to, and changes nothing. It ends here if there is nothing to update. */
export async function propose(
  desk: PackDesk,
  request: PackRequest,
  progress: Progress,
): Promise<Proposal | Ending> {
  const current = await look(desk);
  const source =
    request.verb === "update" ? updateSource(current, request.id) : parseSource(desk.host, request.source);
  const contents = await contentsOf(source, current, progress);
  if (request.verb === "update") {
    const { id, version, state } = findPack(current, request.id);
    if (contents.id !== id)
      refuse(`${code(source.text)} is now the pack ${code(contents.id)}. Install it as a new one.`);
    if (state === "installed" && version === contents.version) {
      const message = `${code(id)} is up to date: ${code(source.text)} is still ${version ?? "the same"}`;
      return { message, warnings: [], change: null, needsReload: false };
    }
  }
  const review = { ...reviewOf(current, source, contents), hold: await desk.preview(holding(contents)) };
  return { verb: request.verb, contents, review };
}

/** The user has agreed to the pack, not to these very lines, so any plan will do that moves no other hook. */
async function apply(desk: PackDesk, intent: CheckedIntent) {
  for (let preview = await desk.preview(intent); ;) {
    if (preview.others.length > 0) refuse(`That would start or stop ${codeList(preview.others)}.`);
    const result = await desk.save(intent, preview.id);
    if (result.outcome !== "ask")
      return { ...result, change: result.outcome === "saved" ? result.change : null };
    preview = result.preview;
  }
}

/** Holds the hooks still, runs OpenClaw's command, and turns the pack on. Call it only with the user's consent. */
export async function carryOut(
  desk: PackDesk,
  { verb, contents, review }: Proposal,
  progress: Progress,
): Promise<Ending> {
  const { id, hooks } = contents;
  const before = await look(desk);
  const changed = (place: string) =>
    new Failure("conflict", `${showPath(desk.host, place)} has changed since the review. Start again.`);
  if (overwritten(before, id) !== review.overwrites) throw changed(review.dir);
  // Under another name it would replace another folder, and with other hooks it would start them unasked.
  const { source } = review;
  if (source.kind !== "npm" && !isDeepStrictEqual(await contentsOf(source, before, progress), contents))
    throw changed(source.text);

  const start = turnover(before, id, hooks).arriving.map(({ key }) => key);
  const hold = await apply(desk, holding(contents));
  const force = before.install.rules.installTakesForce ? ["--force"] : [];
  const args = verb === "update" ? ["update", "--", id] : ["install", ...force, "--", argumentFor(source)];
  progress.onLine(`$ openclaw plugins ${args.join(" ")}`);
  const ended = await readInstall(desk.host)
    .then((install) => runPluginsCommand(install, args, progress))
    .catch((error: unknown) => progress.onLine(messageOf(error)));

  // The record decides: an update also fails when it is saved and the gateway then refuses to reload.
  const record = recordsOf(await readInstall(desk.host)).get(id);
  if (record?.installedAt === recordsOf(before.install).get(id)?.installedAt) {
    if (hold.change !== null) await apply(desk, { kind: "undo", change: hold.change });
    progress.signal.throwIfAborted();
    refuse(`OpenClaw did not ${verb} the pack, and its output says why. No hook has started or stopped.`);
  }

  const replaced = review.overwrites !== null;
  const { change, warnings } = await apply(desk, { kind: "pack-settle", id, verb, start, replaced }).then(
    ({ change, preview }) => ({ change, warnings: preview.warnings }),
    (error: unknown) => ({ change: null, warnings: [`Its new hooks are still off. ${messageOf(error)}`] }),
  );
  const unfinished = ended
    ? []
    : ["OpenClaw put the pack in place, but its command did not end well. See its output."];
  return {
    message: `${verb === "update" ? "Updated" : "Installed"} ${packName(verb, id, record?.version)}`,
    warnings: [...unfinished, ...warnings],
    change,
    needsReload: replaced,
  };
}
