export interface Destination {
  /** The receiver's address, without anything that could be a credential. */
  shown: string;
  protocol: "http/protobuf" | "http/json";
}

export interface Delivery {
  /** `checking`: the receiver has not yet answered or failed to. */
  state: "checking" | "working" | "failing";
  /** Why it is failing. */
  reason: string | null;
  /** Events since the console started. `refused` ones were turned down singly by a working receiver. */
  sent: number;
  refused: number;
}

/** `off` has a reason where variables are set that one might expect to turn it on. */
export type NotExporting = { state: "off"; reason: string | null } | { state: "invalid"; reason: string };

/** Of all the console's open targets. */
export type TelemetryStatus = NotExporting | (Destination & Delivery & { queued: number });
