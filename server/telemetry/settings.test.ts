import { expect, test } from "vitest";
import { readSettings } from "./settings";

const read = (env) => readSettings({ env, cwd: "/" });
const ENDPOINT = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:1" };
const CLAUDE_CODE = {
  ...ENDPOINT,
  CLAUDE_CODE_ENABLE_TELEMETRY: "1",
  OTEL_METRICS_EXPORTER: "otlp",
  OTEL_LOGS_EXPORTER: "otlp",
};

test.each([
  [{}, "off", null],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: " ", OTEL_SERVICE_NAME: "x" }, "off", null],
  [
    { OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: "http://127.0.0.1:1", OTEL_EXPORTER_OTLP_HEADERS: "a=b" },
    "off",
    null,
  ],
  [{ OTEL_TRACES_EXPORTER: "otlp" }, "off", "OTEL_EXPORTER_OTLP_ENDPOINT"],
  [{ ...ENDPOINT, OTEL_SDK_DISABLED: "TRUE" }, "off", "OTEL_SDK_DISABLED"],
  [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: "none" }, "off", "`none`"],
  [CLAUDE_CODE, "off", "OTEL_TRACES_EXPORTER=otlp"],
  [{ ...ENDPOINT, OTEL_METRICS_EXPORTER: "otlp", OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, "off", "METRICS"],
  [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: "zipkin" }, "invalid", "`otlp`"],
  [{ ...ENDPOINT, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, "invalid", "`grpc` is not supported"],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "localhost:4318" }, "invalid", "TRACES_ENDPOINT` is not an address"],
])("%j exports nothing", (env, state, reason) => {
  expect(read(env)).toEqual({ state, reason: reason && expect.stringContaining(reason) });
});

test.each([
  [ENDPOINT, "/v1/traces"],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:1/otlp/" }, "/otlp/v1/traces"],
  [{ ...ENDPOINT, OTEL_SDK_DISABLED: "false", OTEL_LOGS_EXPORTER: "none" }, "/v1/traces"],
  [{ ...CLAUDE_CODE, OTEL_TRACES_EXPORTER: "console, otlp" }, "/v1/traces"],
  [{ ...CLAUDE_CODE, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "http://127.0.0.1:1/own" }, "/own"],
  [
    { ...ENDPOINT, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc", OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "http/protobuf" },
    "/v1/traces",
  ],
])("%j exports to %s", (env, path) => {
  expect(read(env)).toMatchObject({
    state: "on",
    protocol: "http/protobuf",
    url: `http://127.0.0.1:1${path}`,
  });
});

test("the address is shown without credentials", () => {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: "https://me:pass@127.0.0.1:1/in/k3y-9f2?key=secret" };
  expect(read(env)).toMatchObject({
    url: "https://me:pass@127.0.0.1:1/in/k3y-9f2/v1/traces?key=secret",
    shown: "https://127.0.0.1:1/in/…/v1/traces",
  });
});
