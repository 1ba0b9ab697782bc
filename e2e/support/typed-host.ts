import type { Recorder, RecorderOptions } from "../../recorder/openclaw/recorder";
import type { TypedHook } from "../../recorder/openclaw/typed/runner";
import { HookHost } from "./hook-host";

type Fields = Record<string, unknown>;

/**
 * Calls typed hooks as the gateway does, one of each manner, from the registry of an agent's turn.
 * e2e/typed-hooks.slow.test.ts holds the recorder to the real one.
 */
export class TypedHost extends HookHost {
  readonly turn: { typedHooks: TypedHook[] };

  readonly runner = {
    hasHooks: (name: string) => this.named(name).length > 0,
    runAfterToolCall: async (event: Fields, context: Fields) => {
      const calls = this.named("after_tool_call").map(async (hook) => await hook.handler(event, context));
      await Promise.allSettled(calls);
    },
    runBeforeToolCall: async (event: Fields, context: Fields) => {
      let merged: Fields | undefined;
      for (const { handler } of this.named("before_tool_call")) {
        const answer = (await Promise.resolve(handler(structuredClone(event), context))) as
          Fields | undefined;
        if (answer) merged = { ...merged, ...answer };
        if (merged?.block) break;
      }
      return merged;
    },
    runToolResultPersist: (event: Fields, context: Fields) => {
      let { message } = event;
      for (const { handler } of this.named("tool_result_persist")) {
        message = (handler({ ...event, message }, context) as Fields | undefined)?.message ?? message;
      }
      return { message };
    },
  };

  constructor(typedHooks: TypedHook[]) {
    super();
    this.turn = { typedHooks };
    const frame = { generationRegistry: this.turn };
    this.scope[Symbol.for("openclaw.plugins.hook-runner-global-state")] = { hookRunner: this.runner };
    this.scope[Symbol.for("openclaw.pluginInstanceInvocation")] = { getFrame: () => frame };
  }

  override record(options?: Partial<RecorderOptions>): Recorder {
    const recorder = super.record(options);
    Object.assign(this.plugins.activeRegistry, { typedHooks: [...this.turn.typedHooks] });
    return recorder;
  }

  private named(name: string): TypedHook[] {
    return this.turn.typedHooks.filter(({ hookName }) => hookName === name);
  }
}
