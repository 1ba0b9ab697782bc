import type * as z from "zod";
import { messageOf } from "@/server/errors";
import type { Frame, Session } from "./session";

/** `reason` is a sentence for the user. It may quote the gateway, so it needs masking as a reply does. */
export type Answer<Result> = { ok: true; value: Result } | { ok: false; reason: string };

/** Read-only questions to a connected gateway. A page that uses one is told when to ask again. */
export interface Rpc {
  /** The greeting as it came: release, paths, auth mode and more. */
  hello: unknown;
  /** Whether its greeting lists the method. */
  has(method: string): boolean;
  /** Never rejects. A method that the gateway does not list is not sent, since it logs each such call. */
  ask<Result>(method: string, params: object, schema: z.ZodType<Result>): Promise<Answer<Result>>;
  /** Hears each event for as long as this connection lasts. */
  onFrame(listener: (frame: Frame) => void): void;
}

/** What questions are put to: a session, or sample replies. */
export type Answerer = Pick<Session, "hello" | "methods" | "request" | "onFrame">;

/** Every tab asks again after each hook run, which should not all reach the gateway. */
const FRESH_MS = 3000;
const LIMIT_MS = 15_000;

/** The gateway's events that outdate answers, and the methods that each outdates. */
const OUTDATES = new Map([
  ["config.changed", /^/],
  ["plugins.changed", /^/],
  ["skills.changed", /^skills\./],
  ["sessions.changed", /^sessions\./],
  ["health", /^(health|channels\.)/],
]);

export class GatewayRpc implements Rpc {
  readonly hello: unknown;
  #recent = new Map<string, Promise<unknown>>();

  /** `onNews` is called when an event has outdated some answers. */
  constructor(
    private readonly answerer: Answerer,
    onNews?: () => void,
  ) {
    this.hello = answerer.hello;
    answerer.onFrame(({ event }) => {
      const methods = OUTDATES.get(event);
      if (!methods) return;
      this.forget(methods);
      onNews?.();
    });
  }

  has(method: string): boolean {
    return this.answerer.methods?.includes(method) ?? true;
  }

  async ask<Result>(method: string, params: object, schema: z.ZodType<Result>): Promise<Answer<Result>> {
    if (!this.has(method)) return { ok: false, reason: `This gateway has no \`${method}\`.` };
    try {
      const reply = schema.safeParse(await this.#request(method, params));
      if (reply.success) return { ok: true, value: reply.data };
      return {
        ok: false,
        reason: `The gateway answered \`${method}\` in a form that Hookscope cannot read.`,
      };
    } catch (error) {
      return { ok: false, reason: `\`${method}\` failed: ${messageOf(error).replace(/^\w*Error: /, "")}` };
    }
  }

  onFrame(listener: (frame: Frame) => void): void {
    this.answerer.onFrame(listener);
  }

  forget(methods = /^/): void {
    for (const key of this.#recent.keys()) if (methods.test(key)) this.#recent.delete(key);
  }

  #request(method: string, params: object): Promise<unknown> {
    const key = `${method} ${JSON.stringify(params)}`;
    const known = this.#recent.get(key);
    if (known) return known;
    const reply = this.answerer.request(method, params, LIMIT_MS);
    this.#recent.set(key, reply);
    const drop = () => this.#recent.get(key) === reply && this.#recent.delete(key);
    const dropLater = () => void setTimeout(drop, FRESH_MS).unref();
    reply.then(dropLater, dropLater);
    return reply;
  }
}

/** Answers from a table of methods, for the demo and for tests. A method that throws is a failed call. */
export function rpcOf(replies: Record<string, (params: object) => unknown>, hello: unknown = {}): Rpc {
  return new GatewayRpc({
    hello,
    methods: Object.keys(replies),
    request: (method, params) => Promise.resolve().then(() => replies[method]?.(params)),
    onFrame: () => undefined,
  });
}
