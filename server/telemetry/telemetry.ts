import type { Delivery, NotExporting, TelemetryStatus } from "@/lib/telemetry";
import type { Host } from "@/server/host";
import type { Runtime } from "@/server/runtime";
import type { Timeline } from "@/server/timeline/timeline";
import { Courier, type Queue } from "./courier";
import { readSettings } from "./settings";

/** The export of the open targets' events as OpenTelemetry traces. */
export interface Telemetry {
  /** Exports a target's events until the runtime that it answers with is closed. */
  follow(runtime: Runtime, program: string): Promise<Runtime>;
  /** Says where traces go, and from then on whenever that starts or stops working. */
  start(say: (line: string) => void): void;
  status(): Promise<TelemetryStatus>;
  stop(): void;
}

export function noTelemetry(status: NotExporting = { state: "off", reason: null }): Telemetry {
  return {
    follow: (runtime) => Promise.resolve(runtime),
    start(say) {
      if (status.reason) say(`No traces are exported. ${status.reason}`);
    },
    status: () => Promise.resolve(status),
    stop: () => undefined,
  };
}

const news = ({ reason }: Delivery) =>
  reason
    ? `Traces are not arriving. ${reason} Events wait in the history.`
    : "The receiver of traces answers.";

/** Loads the SDK only if there is somewhere to send to. */
export async function openTelemetry(host: Host, isDemo: boolean): Promise<Telemetry> {
  const settings = readSettings(host);
  if (settings.state !== "on") return noTelemetry(settings);
  if (isDemo) return noTelemetry({ state: "off", reason: "The demo sends nothing." });

  const since = Date.now();
  const { shown, protocol } = settings;
  let tell: (line: string) => void = () => undefined;
  const receiver = (await import("./receiver")).connectReceiver(settings);
  const courier = new Courier(receiver, (delivery) => tell(news(delivery)));
  // Several targets may share one history.
  const followed = new Map<Timeline, { queue: Promise<Queue>; users: number }>();

  async function join(timeline: Timeline, program: string): Promise<() => Promise<void>> {
    const entry = followed.get(timeline) ?? {
      queue: timeline.outbox(since).then((outbox) => ({ outbox, program })),
      users: 0,
    };
    followed.set(timeline, entry);
    entry.users++;
    const wasLast = () => --entry.users === 0 && followed.delete(timeline);
    const queue = await entry.queue.catch((error: unknown) => {
      wasLast();
      throw error;
    });
    courier.queues.add(queue);
    return async () => {
      if (wasLast()) await courier.drop(queue);
    };
  }

  return {
    async follow(runtime, program) {
      const leave = await join(runtime.timeline, program).catch(async (error: unknown) => {
        await runtime.close();
        throw error;
      });
      return { ...runtime, close: () => leave().finally(() => runtime.close()) };
    },
    start(say) {
      tell = say;
      say(`Traces go to ${shown} (${protocol}).`);
      void courier.run();
    },
    async status() {
      const sizes = await Promise.all([...courier.queues].map(({ outbox }) => outbox.size()));
      return { shown, protocol, ...courier.delivery, queued: sizes.reduce((sum, size) => sum + size, 0) };
    },
    stop: () => courier.stop(),
  };
}
