import { hostname } from "node:os";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from "@opentelemetry/resources";
import type { TimelineEvent } from "@/lib/timeline";
import { version } from "@/package.json";
import { errnoOf, Failure, messageOf } from "@/server/errors";
import type { Exporting } from "./settings";
import { createSpanMaker, type Origin } from "./spans";

export interface Receiver {
  /** Sends a request with no spans, which tries the address and the credentials. */
  check(): Promise<void>;
  /** Answers with how many of the events it refused for good. Throws a Failure if they should be sent again. */
  send(events: TimelineEvent[], origin: Origin): Promise<number>;
}

const NO_HTTP = "The receiver does not speak HTTP there. A gRPC port, usually 4317, will not do.";
const REASONS: Record<string, string> = {
  ECONNREFUSED: "Nothing listens at that address.",
  ENOTFOUND: "The receiver's host name is not known.",
  HPE_INVALID_CONSTANT: NO_HTTP,
  401: "The receiver wants credentials (HTTP 401). Check `OTEL_EXPORTER_OTLP_HEADERS`.",
  403: "The receiver refuses the credentials (HTTP 403). Check `OTEL_EXPORTER_OTLP_HEADERS`.",
  404: "The receiver has no such path (HTTP 404).",
  415: "The receiver does not take this protocol (HTTP 415).",
};

/** The SDK gives an HTTP status as the error's code, and `undefined` for one that asks for patience. */
function failureOf(error: unknown): Failure {
  const code = errnoOf(error);
  // What the receiver wrote is left out, since it may quote the credentials.
  const general = () => {
    if (code === undefined) return `${messageOf(error)}.`;
    if (code === "undefined") return "The receiver is busy or unavailable.";
    return /^\d+$/.test(code) ? `The receiver answered HTTP ${code}.` : `The request failed (${code}).`;
  };
  return new Failure("io", REASONS[code ?? ""] ?? general(), { cause: error });
}

export function connectReceiver({ url, protocol }: Exporting): Receiver {
  const exporter = protocol === "http/json" ? new JsonExporter({ url }) : new ProtobufExporter({ url });
  const own = { "service.name": "hookscope", "service.version": version, "host.name": hostname() };
  const spansOf = createSpanMaker(
    defaultResource()
      .merge(resourceFromAttributes(own))
      .merge(detectResources({ detectors: [envDetector] })),
  );

  /** Answers with the error, if any. */
  const post = (spans: ReturnType<typeof spansOf>) =>
    new Promise<Error | undefined>((resolve) => exporter.export(spans, ({ error }) => resolve(error)));

  async function check(): Promise<void> {
    const error = await post([]);
    if (error) throw failureOf(error);
  }

  /** One event that is too big or malformed must not hold up the rest for ever, so it is found by halving. */
  async function send(events: TimelineEvent[], origin: Origin): Promise<number> {
    const error = await post(events.flatMap((event) => spansOf(event, origin)));
    if (!error) return 0;
    if (!["400", "413"].includes(errnoOf(error) ?? "")) throw failureOf(error);
    if (events.length === 1) {
      // A receiver that refuses everything is no reason to give an event up.
      await check();
      return 1;
    }
    const half = Math.ceil(events.length / 2);
    return (await send(events.slice(0, half), origin)) + (await send(events.slice(half), origin));
  }

  return { check, send };
}
