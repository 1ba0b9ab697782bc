// What the history suite asks of the events in `events.ts`, each with the events that must answer it.
import type { TimelineFilter } from "@/lib/timeline";
import { reference, sessionKey } from "./events";

export interface Case {
  filter: TimelineFilter;
  holds: (n: number) => boolean;
}

export const HOOKS = ["audit", ...Array.from({ length: 20 }, (_, n) => `hook-${n}`)];

const hasRareError = (n: number) => n % 10_007 === 0;
export const hasError = (n: number) => hasRareError(n) || n % 101 === 0;
const isTelegram = (n: number) => n % 4 === 0;
const isInvoice = (n: number) => n % 3 !== 2;
const hasDigits = (digits: string) => (n: number) =>
  `${n} ${n % 997} ${n % 20} ${reference(n)}`.includes(digits);
const never = () => false;

const search = (words: string, holds: Case["holds"], rest: TimelineFilter = {}) => ({
  filter: { search: words, ...rest },
  holds,
});

/** `timeOf` gives an event's time, and the history has `size` of them. */
export function casesFor(size: number, timeOf: (n: number) => number): Record<string, Case> {
  const [noon, nextNoon] = [size / 2, Math.floor(size / 2 + size / 30)];
  const [session, early] = [sessionKey(5), reference(1234)];
  const isSession = (n: number) => n % 997 === 5 && sessionKey(n) === session;
  return {
    "no filter": { filter: {}, holds: () => true },
    "errors only": { filter: { errorsOnly: true }, holds: hasError },
    "event and channel": {
      filter: { events: ["message"], channels: ["slack"] },
      holds: (n) => [0, 1, 3].includes(n % 5) && n % 4 === 1,
    },
    "hook and outcome": {
      filter: { hooks: ["hook-3"], outcomes: ["error"] },
      holds: (n) => n % 20 === 3 && hasError(n),
    },
    "one session": { filter: { sessions: [session] }, holds: isSession },
    "one session, errors only": {
      filter: { sessions: [session], errorsOnly: true },
      holds: (n) => isSession(n) && hasError(n),
    },
    "one day": {
      filter: { from: timeOf(noon), to: timeOf(nextNoon) },
      holds: (n) => n >= noon && n < nextNoon,
    },
    "a word in 0.01% of rows": search("ENOSPC", hasRareError),
    "one Chinese character, 0.01%": search("满", hasRareError),
    "two Korean characters, 3%": search("메모", (n) => n % 11 === 0 && n % 3 === 1),
    "a word in 25%": search("telegram", isTelegram),
    "two Latin letters, 25%": search("eg", isTelegram),
    "a word in no row": search("nowhere", never),
    "two Latin letters in no row": search("zq", never),
    "a word in 25%, errors only": search("telegram", (n) => isTelegram(n) && hasError(n), {
      errorsOnly: true,
    }),
    "a word and a filter with no row in common": search("telegram", never, { channels: ["slack"] }),
    "a word in free text, 67%": search("invoice", isInvoice),
    "three common words, 17%": search("about invoice telegram", (n) => isInvoice(n) && isTelegram(n)),
    "a hook's name with a digit, 5%": search("hook-3", (n) => n % 20 === 3),
    "an id in one old row": search(early, (n) => n === 1234),
    "one digit, 80%": search("1", hasDigits("1")),
    "three digits, 0.7%": search("404", hasDigits("404")),
  };
}
