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

/** Equal for two times on the same local day. */
export const dayKey = (time: string | number) => new Date(time).toDateString();
