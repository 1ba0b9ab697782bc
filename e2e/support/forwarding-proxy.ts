import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { freePort } from "./home";

/**
 * Passes connections on to a gateway on loopback as a reverse proxy would for a client on another machine,
 * which makes the gateway ask for pairing. The address in the header is one kept for documentation.
 */
export async function startForwardingProxy(gatewayPort: number) {
  const sockets = new Set<Socket>();
  const server = createServer((client) => {
    const gateway = connect(gatewayPort, "127.0.0.1");
    for (const socket of [client, gateway]) {
      sockets.add(socket);
      socket.on("error", () => socket.destroy());
      socket.on("close", () => [client, gateway].forEach((it) => it.end()));
    }
    client.once("data", (head) => {
      gateway.write(head.toString().replace("\r\n", "\r\nX-Forwarded-For: 203.0.113.7\r\n"));
      client.pipe(gateway).pipe(client);
    });
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `ws://127.0.0.1:${port}`,
    stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
