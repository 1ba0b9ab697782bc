import { randomUUID } from "node:crypto";
import { isUnderWay, type PackJob, type PackRequest, type PacksView } from "@/lib/packs";
import { Failure, messageOf, refuse } from "@/server/errors";
import type { Survey } from "../survey";
import { TIME_LIMIT_MS } from "./command";
import { listPacks } from "./list";
import type { Progress } from "./run";
import { carryOut, propose, whyUnavailable, type PackDesk, type Proposal } from "./steps";

interface PackJobsOptions {
  desk: PackDesk;
  survey: () => Survey;
  /** Why this console installs nothing, whatever the install is like. */
  refusal: () => string | null;
  onChange: () => void;
}

const MAX_LINES = 300;
const MAX_LINE_LENGTH = 2000;

/** The console's installs and updates, one at a time, as OpenClaw takes them. */
export class PackJobs {
  private job: PackJob | null = null;
  private proposal: Proposal | null = null;
  private stopper = new AbortController();
  private work = Promise.resolve();

  constructor(private readonly options: PackJobsOptions) {}

  view(): PacksView {
    const survey = this.options.survey();
    return {
      packs: listPacks(survey),
      fault: survey.install.state.fault,
      unavailable: this.options.refusal() ?? whyUnavailable(survey.install),
      job: this.job,
    };
  }

  /** Reads the source, and leaves the job waiting for `confirm`. */
  begin(request: PackRequest): void {
    const { unavailable, job } = this.view();
    if (unavailable) refuse(unavailable);
    if (job && isUnderWay(job))
      throw new Failure("conflict", "Another pack is under way. Wait for it, or cancel it.");

    const blank = { review: null, output: [], message: null, warnings: [], change: null, needsReload: false };
    this.job = { id: randomUUID(), request, state: "reading", ...blank };
    this.perform("reading", async (progress) => {
      const outcome = await propose(this.options.desk, request, progress);
      progress.signal.throwIfAborted();
      if (!("review" in outcome)) return { state: "done", ...outcome };
      this.proposal = outcome;
      return { state: "review", review: outcome.review, output: [] };
    });
  }

  confirm(id: string, { overwrite }: { overwrite: boolean }): void {
    const { proposal } = this;
    if (this.find(id).state !== "review" || !proposal)
      throw new Failure("conflict", "This has been answered already.");
    if (proposal.review.overwrites && !overwrite)
      refuse(`${proposal.review.overwrites} Agree to that first.`);
    this.perform("running", async (progress) => ({
      state: "done",
      ...(await carryOut(this.options.desk, proposal, progress)),
    }));
  }

  /** Cancels a job that is under way, and forgets any other. */
  dismiss(id: string): void {
    if (isUnderWay(this.find(id))) this.stopper.abort();
    else this.job = null;
    this.options.onChange();
  }

  async close(): Promise<void> {
    this.stopper.abort();
    await this.work;
  }

  private find(id: string): PackJob {
    if (this.job?.id === id) return this.job;
    throw new Failure("not-found", "Another tab has closed or replaced this.");
  }

  private update(news: Partial<PackJob>) {
    this.job &&= { ...this.job, ...news };
    this.options.onChange();
  }

  private perform(state: PackJob["state"], step: (progress: Progress) => Promise<Partial<PackJob>>) {
    const { mask } = this.options.survey().install;
    const stopper = (this.stopper = new AbortController());
    const limit = AbortSignal.timeout(TIME_LIMIT_MS);
    const onLine = (line: string) =>
      this.update({
        output: [...(this.job?.output ?? []), mask(line).slice(0, MAX_LINE_LENGTH)].slice(-MAX_LINES),
      });

    function failure(error: unknown): Partial<PackJob> {
      // Once the command has run, a Failure tells of what it left behind.
      const wasStopped = state === "reading" || !(error instanceof Failure);
      if (wasStopped && stopper.signal.aborted)
        return { state: "cancelled", message: "Nothing was installed." };
      const late = `It was stopped after ${TIME_LIMIT_MS / 60_000} minutes. Nothing was installed.`;
      return { state: "failed", message: wasStopped && limit.aborted ? late : mask(messageOf(error)) };
    }
    this.update({ state });
    this.work = step({ signal: AbortSignal.any([stopper.signal, limit]), onLine })
      .catch(failure)
      .then((news) => this.update(news));
  }
}
