import { attentionCount } from "@/lib/hook-list";
import type { TargetSummary } from "@/lib/status";
import type { ApiContext } from "./api/trpc";
import { Failure } from "./errors";
import type { Offer, Program, Site } from "./program";
import type { Runtime, RuntimeOptions } from "./runtime";

export interface Found {
  program: Pick<Program, "id" | "name">;
  site: Pick<Site, "offers">;
}

interface RegistryOptions extends Omit<RuntimeOptions, "key"> {
  found: Found[];
  /** The key of the target that an address without `?target=` means. */
  defaultKey: string;
}

type Listed = Offer & Pick<Found, "program">;

/** The console's targets by key. Each starts when it is first asked for, and runs until the console stops. */
export class Registry {
  private readonly started = new Map<string, { offer: Listed; runtime: Promise<Runtime> }>();

  constructor(private readonly options: RegistryOptions) {}

  async open(wanted: string | null): Promise<ApiContext> {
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
    return { ...(await this.start(offer)), targets: () => this.summaries() };
  }

  /** Those that can be opened now, without reading any of them. */
  async available(): Promise<Omit<TargetSummary, "attention">[]> {
    const offers = await this.offers();
    // One that is open stays, even if its program has forgotten it since.
    const kept = [...this.started.values()]
      .map(({ offer }) => offer)
      .filter(({ key }) => !offers.some((offer) => offer.key === key));
    return [...offers, ...kept]
      .filter((offer) => !offer.whyGone?.())
      .map(({ key, program, detail }) => ({ key, program: program.id, label: program.name, detail }));
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.started.values()].map(async ({ runtime }) => (await runtime).close()));
  }

  private async summaries(): Promise<TargetSummary[]> {
    const available = await this.available();
    return Promise.all(available.map(async (it) => ({ ...it, attention: await this.attention(it.key) })));
  }

  /** A target that cannot be read says so on its own pages, and must not take the list of the others along. */
  private async attention(key: string): Promise<number | null> {
    const report = this.started.get(key)?.runtime.then(({ target }) => target.report());
    return (await report?.then(attentionCount, () => null)) ?? null;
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

    const { readOnly, demo } = this.options;
    const runtime = offer.start({ key, readOnly, demo });
    this.started.set(key, { offer, runtime });
    // The next request tries again, since the cause may have been put right.
    runtime.catch(() => this.started.delete(key));
    return runtime;
  }
}
