/** What firing an event on the real gateway would do, as things stand. */
export type FirePlan =
  /** No request causes it safely. */
  | { fireable: false; why: string }
  | {
      fireable: true;
      /** Why it cannot be done at this moment. */
      obstacle: string | null;
      how: string;
      /** The other events that the same requests cause. */
      alsoFires: string[];
      /** Every hook that would run, for any of these events. */
      hooks: string[];
      callsModel: boolean;
      /** Whether the timeline would get a row. */
      isSeen: boolean;
      cautions: string[];
    };

export interface Fired {
  sessionKey: string;
  /** Null if the timeline has no row for it. `notes` then says why. */
  rowId: number | null;
  notes: string[];
}
