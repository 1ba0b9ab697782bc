import type { HeldTypedHook } from "../format";
import { describeThrown } from "../thrown";
import { attempt } from "../trace";
import { Dispatch, type Sink } from "./dispatch";
import { whyUntraced } from "./kinds";
import { patchRunner, registeredHooks } from "./runner";

/** Lists plugins' typed hooks, and traces them once started. A fault ends that, and leaves the hooks running. */
export class TypedTracing {
  private undo?: () => void;
  /** Why tracing ended, or could not begin. */
  fault: string | null = null;

  constructor(
    private readonly scope: object,
    private readonly mask: (text: string) => string,
  ) {}

  start(sink: Sink): void {
    const onError = (error: unknown) => {
      this.stop();
      this.fault = this.mask(describeThrown(error).error);
    };
    try {
      this.undo = patchRunner(this.scope, {
        watch: (name, kind, args) => new Dispatch(name, kind, args, sink),
        onError,
      });
    } catch (error) {
      onError(error);
    }
  }

  stop(): void {
    attempt(() => this.undo?.());
    this.undo = undefined;
  }

  list(): HeldTypedHook[] | undefined {
    return registeredHooks(this.scope)?.map(({ pluginId, hookName, priority }) => ({
      plugin: pluginId,
      name: hookName,
      priority: typeof priority === "number" && Number.isFinite(priority) ? priority : 0,
      untraced: this.fault ?? whyUntraced(hookName, this.undo !== undefined),
    }));
  }
}
