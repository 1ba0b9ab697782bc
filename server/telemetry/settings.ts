import type { Destination, NotExporting } from "@/lib/telemetry";
import { setting, type Host } from "@/server/host";

export interface Exporting extends Destination {
  state: "on";
  url: string;
}

const GENERAL = "OTEL_EXPORTER_OTLP_ENDPOINT";
const FOR_TRACES = "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT";

const off = (reason: string | null): NotExporting => ({ state: "off", reason });
const invalid = (reason: string): NotExporting => ({ state: "invalid", reason });

/** Some receivers take a key in the path, so only its plain words are shown. */
function withoutCredentials({ origin, pathname }: URL): string {
  return origin + pathname.replace(/[^/]+/g, (part) => (/^[a-z]{1,12}\d?$/.test(part) ? part : "…"));
}

/** Whether and where to export. The SDK reads the rest itself: headers, timeout, certificates and resource. */
export function readSettings(host: Host): Exporting | NotExporting {
  const word = (name: string) => setting(host, name)?.toLowerCase();
  const exporters = word("OTEL_TRACES_EXPORTER")?.split(/\s*,\s*/);
  const source = setting(host, FOR_TRACES) ? FOR_TRACES : GENERAL;
  const endpoint = setting(host, source);

  if (!endpoint) return off(exporters?.includes("otlp") ? `\`${GENERAL}\` is not set.` : null);
  if (word("OTEL_SDK_DISABLED") === "true") return off("`OTEL_SDK_DISABLED` is `true`.");
  if (exporters?.includes("none")) return off("`OTEL_TRACES_EXPORTER` is `none`.");
  if (exporters && !exporters.includes("otlp"))
    return invalid("`OTEL_TRACES_EXPORTER` does not list `otlp`, the only exporter that Hookscope has.");

  // The general endpoint is often in a shell for another program's logs or metrics, and may be an employer's.
  const otherSignal = ["OTEL_LOGS_EXPORTER", "OTEL_METRICS_EXPORTER"].find(
    (name) => (word(name) ?? "none") !== "none",
  );
  if (otherSignal && !exporters && source === GENERAL) {
    return off(
      `\`${otherSignal}\` is set, so the endpoint is taken to be for logs or metrics. Set \`OTEL_TRACES_EXPORTER=otlp\` to send traces there too.`,
    );
  }

  const protocol =
    word("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") ?? word("OTEL_EXPORTER_OTLP_PROTOCOL") ?? "http/protobuf";
  if (protocol !== "http/protobuf" && protocol !== "http/json") {
    return invalid(
      `The protocol \`${protocol}\` is not supported. Set \`OTEL_EXPORTER_OTLP_TRACES_PROTOCOL\` to \`http/protobuf\` or \`http/json\`, and use the receiver's HTTP port, usually 4318.`,
    );
  }

  // Left to the SDK, an address that it cannot read would send the traces to localhost instead.
  const url = URL.parse(endpoint);
  if (!url || !["http:", "https:"].includes(url.protocol))
    return invalid(`\`${source}\` is not an address that starts with \`http://\` or \`https://\`.`);
  if (source === GENERAL) url.pathname = url.pathname.replace(/\/?$/, "/v1/traces");
  return { state: "on", url: url.href, shown: withoutCredentials(url), protocol };
}
