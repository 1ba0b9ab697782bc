import { isDeepStrictEqual } from "node:util";
import type { ChangePreview, SaveResult } from "@/lib/change";
import type { CheckedIntent } from "@/lib/intent";
import { Failure } from "@/server/errors";
import { isInside, readText, stat } from "@/server/files";
import type { ChangeHistory, Texts } from "./history";
import { readPermissions } from "./permissions";
import { writtenAt, type ChangePlan } from "./plan";
import { RECORD_FORMAT, statusAfter, type ChangeRecord } from "./record";
import { writeEdits, type FileEdit } from "./write";

/** What the desk needs of the program whose files it changes. Each call reads them afresh. */
export interface Planner {
  plan(intent: CheckedIntent): Promise<ChangePlan>;
  /** The config files as they are now, or null while they cannot be used. */
  configTexts(): Texts | null;
  /** What led from `earlier` to `now`, or null if hooks had no part in it. */
  explain(earlier: Texts, now: Texts): Promise<ChangePlan | null>;
}

interface SaveOptions {
  source: "browser" | "cli";
  /** Has the last word on the very plan that would be written. */
  accept: (preview: ChangePreview) => boolean;
}

/** Another program can write between our read and our lock on its file. The plan is then made again. */
const ATTEMPTS = 5;

function hasLanded({ path, after, folder, permissions }: FileEdit): boolean {
  if (permissions) return readPermissions(path) === after;
  // A folder comes or goes in one rename.
  return folder
    ? (stat(path) === undefined) === (after === null)
    : (readText(path, Infinity) ?? null) === after;
}

/** The one way in which users' files change: plan, review, record, write. */
export class ChangeDesk {
  constructor(
    readonly history: ChangeHistory,
    private readonly planner: Planner,
  ) {}

  async preview(intent: CheckedIntent): Promise<ChangePreview> {
    return (await this.planner.plan(intent)).preview;
  }

  save(intent: CheckedIntent, { source, accept }: SaveOptions): Promise<SaveResult> {
    return this.history.locked(async () => {
      for (let attempt = 1; ; attempt++) {
        await this.catchUp();
        const plan = await this.planner.plan(intent);
        const { preview } = plan;
        if (plan.edits.length === 0 && !plan.beyondUndo) return { outcome: "unchanged", preview };
        if (!accept(preview)) return { outcome: "ask", preview };
        try {
          return { outcome: "saved", preview, change: await this.write(plan, source) };
        } catch (error) {
          if (!(error instanceof Failure && error.code === "stale") || attempt === ATTEMPTS) throw error;
        }
      }
    });
  }

  /** Records what others have done to the hooks' settings.  */
  async noticeOutsideChanges(): Promise<void> {
    const isSettled = this.history.find(this.history.lastId())?.written ?? true;
    if (isSettled && isDeepStrictEqual(this.history.baseline(), this.planner.configTexts())) return;
    await this.history.locked(() => this.catchUp());
  }

  private async write(plan: ChangePlan, source: SaveOptions["source"]): Promise<number> {
    const record = this.recordOf(plan, source, Date.now());
    await this.history.put(record);
    try {
      await writeEdits(plan.edits);
    } catch (error) {
      await this.history.remove(record.id);
      throw error;
    }
    // The change is made. If it cannot be marked so now, the next look at the history does it.
    await this.markWritten(record).catch(() => undefined);
    return record.id;
  }

  private async markWritten(record: ChangeRecord) {
    const baseline = this.history.baseline() ?? {};
    const edited = record.edits
      .filter(({ path }) => path in baseline)
      .map(({ path, after }) => [path, after] as const);
    await this.history.setBaseline({ ...baseline, ...Object.fromEntries(edited) });
    await this.history.put({ ...record, written: true });
  }

  private async catchUp(): Promise<void> {
    const last = this.history.find(this.history.lastId());
    if (last && !last.written) {
      const landed = last.edits.filter(hasLanded);
      const diffs = last.diffs.filter(({ file }) => landed.some(({ path }) => isInside(path, file)));
      await (landed.length > 0
        ? this.markWritten({ ...last, edits: landed, diffs })
        : this.history.remove(last.id));
    }

    const [earlier, now] = [this.history.baseline(), this.planner.configTexts()];
    if (!now || isDeepStrictEqual(earlier, now)) return;
    const plan = earlier && (await this.planner.explain(earlier, now));
    if (plan) await this.history.put({ ...this.recordOf(plan, "outside", writtenAt(plan)), written: true });
    await this.history.setBaseline(now);
  }

  private recordOf(
    { preview, ...plan }: ChangePlan,
    source: ChangeRecord["source"],
    time: number,
  ): ChangeRecord {
    const { title, starts, stops, diffs } = preview;
    return {
      format: RECORD_FORMAT,
      id: this.history.lastId() + 1,
      time: new Date(time).toISOString(),
      ...{ source, title, starts, stops, diffs },
      ...plan,
      written: false,
      // The record of a deleted folder is the only copy of it.
      mayExpire: !plan.edits.some(({ folder, after }) => folder && after === null),
      status: statusAfter(plan, {
        state: plan.triggers.includes("config") ? "saved" : "applied",
        reason: null,
      }),
    };
  }
}
