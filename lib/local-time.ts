// These use the viewer's time zone, so pages call them only once hydrated.

const CLOCK = new Intl.DateTimeFormat("en-GB", {
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
});

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "full" });

export const clockTime = (time: string) => CLOCK.format(new Date(time));

export const fullDay = (time: string) => DAY.format(new Date(time));

/** "14:32", with the seconds where `stepMs` is under a minute, and with the date where it is not today. */
export function shortTime(time: number, stepMs = 60_000): string {
  return new Date(time).toLocaleString("en-GB", {
    ...(dayKey(time) !== dayKey(Date.now()) && { day: "numeric", month: "short" }),
    hour: "2-digit",
    minute: "2-digit",
    ...(stepMs < 60_000 && { second: "2-digit" }),
    ...(stepMs < 1000 && { fractionalSecondDigits: 3 }),
  });
}

/** The value of a `datetime-local` field. */
export function fieldTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** Equal for two times on the same local day. */
export const dayKey = (time: string | number) => new Date(time).toDateString();
