import type { ChangePreview, SaveResult } from "@/lib/change";
import type { CheckedIntent } from "@/lib/intent";
import { messageOf } from "@/server/errors";
import type { ChangeDesk } from "./desk";

export const READ_ONLY_CONSOLE =
  "This console was started with `--read-only`. Start it without to make changes.";

/** One click is enough for a single switch or an undo, so long as it does no more than it says. */
function needsNoReview(intent: CheckedIntent, { others, restart }: ChangePreview): boolean {
  const isOneClick = intent.kind === "undo" || (intent.kind === "switch" && intent.ids.length === 1);
  return isOneClick && others.length === 0 && restart !== "automatic";
}

/** The desk of a target that is open. Its reads and writes take turns, so a slow read never replaces a newer one. */
export class LiveDesk {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly desk: ChangeDesk,
    private readonly read: () => Promise<void> | void,
  ) {}

  reread(): Promise<void> {
    return this.inTurn(async () => {
      // A history that cannot be written must not stop the hooks from being shown.
      await this.desk.noticeOutsideChanges().catch((error: unknown) => console.error(messageOf(error)));
      await this.read();
    });
  }

  save(intent: CheckedIntent, accepted?: string): Promise<SaveResult> {
    return this.inTurn(async () => {
      const accept = (preview: ChangePreview) =>
        accepted ? accepted === preview.id : needsNoReview(intent, preview);
      const result = await this.desk.save(intent, { source: "browser", accept });
      await this.read();
      return result;
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
