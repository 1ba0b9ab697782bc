// One-shot questions for the CLI. With no gateway listening, they load neither the client nor zod.
import type { Observer } from "./observer";
import { isListening, notAnswering, notListening, offlineConfirmation, offlineView } from "./offline";
import type { Rpc } from "./rpc";
import type { Confirmation, GatewayAddress, GatewayView, Unconnected } from "./types";

const ASK_LIMIT_MS = 3000;
/** The first answer about the config takes the gateway seconds. */
const FULL_LOOK_LIMIT_MS = 20_000;
const CONFIRM_LIMIT_MS = 45_000;

/** `configApplied` is null unless the log holds a refusal, which is checked before it is passed on. */
export async function askGateway(address: GatewayAddress, agentId: string): Promise<GatewayView> {
  return visit(address, ASK_LIMIT_MS, offlineView, async (observer) => {
    await Promise.all([observer.readHooks([agentId]), observer.readReloads("if-in-doubt")]);
    const view = observer.view();
    if (!observer.session.closed.aborted) return view;
    return view.hookLists.size > 0 || view.configFile
      ? { ...view, refusal: null }
      : offlineView(notAnswering(address));
  });
}

/** Learns all that the console would, and lets `work` ask more. Its `rpc` is null if no gateway talks. */
export function withGateway<Result>(
  address: GatewayAddress,
  agents: string[],
  work: (view: GatewayView, rpc: Rpc | null) => Promise<Result>,
): Promise<Result> {
  return visit(
    address,
    FULL_LOOK_LIMIT_MS,
    (why) => work(offlineView(why), null),
    async (observer) => {
      const [{ GatewayRpc }] = await Promise.all([
        import("./rpc"),
        observer.readHooks(agents),
        observer.readReloads("always"),
      ]);
      return work(observer.view(), new GatewayRpc(observer.session));
    },
  );
}

/**
 * Makes a write and waits for the gateway's verdict on it. It looks at the gateway first, because a write
 * that restores the applied config shows only as a difference from before. `write` answers whether there
 * is anything to wait for.
 */
export async function confirmOnce(
  address: GatewayAddress,
  write: () => Promise<boolean>,
): Promise<Confirmation | null> {
  return visit(
    address,
    CONFIRM_LIMIT_MS,
    async (why) => {
      return (await write()) ? offlineConfirmation(why) : null;
    },
    async (observer) => {
      const [{ awaitVerdict }] = await Promise.all([import("./confirm"), observer.readReloads("always")]);
      return (await write()) ? awaitVerdict(observer, Date.now()) : null;
    },
  );
}

async function visit<Result>(
  address: GatewayAddress,
  limitMs: number,
  unconnected: (why: Unconnected) => Result | Promise<Result>,
  connected: (observer: Observer) => Promise<Result>,
): Promise<Result> {
  const limit = AbortSignal.timeout(limitMs);
  if (!(await isListening(address))) return unconnected(notListening(address));
  const [{ openSession }, { Observer }] = await Promise.all([import("./session"), import("./observer")]);
  const session = await openSession(address, limit);
  if (session.state !== "connected") return unconnected(session);
  try {
    return await connected(new Observer(session));
  } finally {
    await session.close();
  }
}
