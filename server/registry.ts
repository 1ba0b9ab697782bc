import type { HookReport } from "@/lib/hook";
import { attentionCount } from "@/lib/hook-list";
import { outageOf, type TargetSummary } from "@/lib/status";
import type { ApiContext } from "./api/trpc";
import { Failure, messageOf } from "./errors";
import { Glances } from "./glances";
import type { Offer, Program, Site } from "./program";
import type { Runtime, RuntimeOptions } from "./runtime";
import { noTelemetry, type Telemetry } from "./telemetry/telemetry";

export interface Found {
  program: Pick<Program, "id" | "name">;
  site: Pick<Site, "offers">;
}

interface RegistryOptions extends Omit<RuntimeOptions, "key"> {
  found: Found[];
  /** The key of the target that an address without `?target=` means. */
  defaultKey: string;
  telemetry?: Telemetry;
}

type Listed = Offer & Pick<Found, "program">;

const describe = ({ key, program, detail }: Listed) => ({
  key,
  program: program.id,
  label: program.name,
  detail,
});

/** A target that cannot be read has that one problem, which its own pages name. */
const attentionIn = (report: Promise<HookReport>) => report.then(attentionCount, () => 1);

/** The console's targets by key. Each starts when it is first asked for, and runs until the console stops. */
export class Registry {
  private readonly started = new Map<
    string,
    { offer: Listed; runtime: Promise<Runtime>; running?: Runtime }
  >();
  private readonly glances = new Glances();
  private readonly telemetry: Telemetry;

  constructor(private readonly options: RegistryOptions) {
    this.telemetry = options.telemetry ?? noTelemetry();
  }

  async open(wanted: string | null): Promise<ApiContext> {
    await this.closeOutdated();
    const key = wanted || this.options.defaultKey;
    const offer =
      this.started.get(key)?.offer ?? (await this.offers()).find((it) => it.key === key || it.alias === key);
    if (!offer) {
      throw new Failure(
        "not-found",
        `There is no target \`${key}\`. If it is a folder, that may have been moved or deleted.`,
      );
    }
    const gone = offer.whyGone?.();
    if (gone) throw new Failure("not-found", gone);
    return {
      ...(await this.start(offer)),
      targets: () => this.summaries(),
      telemetry: () => this.telemetry.status(),
    };
  }

  /** Starts each program's own default, as its events are read only while a target of it is open. */
  async startRecording(): Promise<void> {
    for (const { program } of this.options.found) {
      await this.open(program.id).catch((error: unknown) =>
        console.error(`${program.name}'s events are not being read. ${messageOf(error)}`),
      );
    }
    const others = (await this.offers()).filter(({ startsWithConsole }) => startsWithConsole);
    // One that fails says why when it is opened.
    await Promise.allSettled(others.map((offer) => this.start(offer)));
  }

  /** Those that can be opened now, without reading any of them. */
  async available(): Promise<Omit<TargetSummary, "attention">[]> {
    return (await this.listed()).map(describe);
  }

  async close(): Promise<void> {
    await this.glances.close();
    await Promise.allSettled([...this.started.values()].map(async ({ runtime }) => (await runtime).close()));
  }

  private async closeOutdated(): Promise<void> {
    const outdated = [...this.started].filter(([, { running }]) => running?.isOutdated?.());
    for (const [key] of outdated) this.started.delete(key);
    await Promise.allSettled(outdated.map(async ([, { running }]) => running?.close()));
  }

  private async listed(): Promise<Listed[]> {
    const offers = await this.offers();
    // One that is open stays, even if its program has forgotten it since.
    const kept = [...this.started.values()]
      .map(({ offer }) => offer)
      .filter(({ key }) => !offers.some((offer) => offer.key === key));
    return [...offers, ...kept].filter((offer) => !offer.whyGone?.());
  }

  private async summaries(): Promise<TargetSummary[]> {
    const listed = await this.listed();
    this.glances.forgetOld();
    return Promise.all(
      listed.map(async (it) => ({
        ...describe(it),
        attention: await this.attention(it),
        outage: this.outage(it),
      })),
    );
  }

  private outage({ key }: Offer): string | undefined {
    const running = this.started.get(key)?.running;
    return running && outageOf(running.target.status());
  }

  private async attention(offer: Listed): Promise<number | null> {
    const report = async () => (await this.start(offer)).target.report();
    if (this.started.has(offer.key)) return attentionIn(report());
    return this.glances.get(offer.key, () => attentionIn(offer.glance?.(this.optionsFor(offer)) ?? report()));
  }

  private optionsFor({ key }: Offer): RuntimeOptions {
    const { readOnly, demo } = this.options;
    return { key, readOnly, demo };
  }

  private async offers(): Promise<Listed[]> {
    const lists = this.options.found.map(async ({ program, site }) =>
      (await site.offers()).map((offer) => ({ ...offer, program })),
    );
    return (await Promise.all(lists)).flat();
  }

  private start(offer: Listed): Promise<Runtime> {
    const { key } = offer;
    const known = this.started.get(key);
    if (known) return known.runtime;

    const runtime = offer
      .start(this.optionsFor(offer))
      .then((it) => this.telemetry.follow(it, offer.program.id));
    this.started.set(key, { offer, runtime });
    // The next request tries again, since the cause may have been put right.
    runtime.then(
      (running) => this.started.set(key, { offer, runtime, running }),
      () => this.started.delete(key),
    );
    return runtime;
  }
}
