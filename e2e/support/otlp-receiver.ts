import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

interface Attribute {
  key: string;
  value: Record<string, unknown>;
}

interface WireSpan {
  name: string;
  traceId: string;
  attributes: Attribute[];
}

interface Payload {
  resourceSpans?: { resource: { attributes: Attribute[] }; scopeSpans: { spans: WireSpan[] }[] }[];
}

const flat = (attributes: Attribute[]) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

function spansIn(body: Buffer) {
  return ((JSON.parse(body.toString()) as Payload).resourceSpans ?? []).flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map((span) => ({ ...span, attributes: flat(span.attributes), resource: flat(resource.attributes) })),
  );
}

/** An OTLP receiver on loopback. It keeps every request, and the spans of the JSON ones that it accepts. */
export async function startReceiver(port = 0) {
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const spans = request.headers["content-type"] === "application/json" ? spansIn(body) : [];
      const status = receiver.answer(body);
      receiver.requests.push({ path: request.url, headers: request.headers, body, spans });
      if (status === 200) receiver.spans.push(...spans);
      response.writeHead(status).end();
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [] as {
      path?: string;
      headers: IncomingHttpHeaders;
      body: Buffer;
      spans: ReturnType<typeof spansIn>;
    }[],
    spans: [] as ReturnType<typeof spansIn>,
    /** Replace it to refuse. */
    answer: (() => 200) as (body: Buffer) => number,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return receiver;
}
