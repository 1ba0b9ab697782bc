import * as z from "zod";

/** Up to the year 9999, past which a time cannot be written in ISO 8601. */
export const LAST_TIME = 253_402_300_799_999;

/** Epoch milliseconds from a gateway, fit to store and to show. */
export const epochTime = z.number().min(0).max(LAST_TIME).transform(Math.floor);
