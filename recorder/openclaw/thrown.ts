import { isObject } from "./internals";

const MAX_CAUSES = 5;

/** What was thrown may be anything, with getters that throw in their turn. */
function read(value: unknown, key: string): unknown {
  try {
    return isObject(value) ? value[key] : undefined;
  } catch {
    return undefined;
  }
}

function readText(value: unknown, key: string): string {
  const text = read(value, key);
  return typeof text === "string" ? text : "";
}

/** An object's other fields stay out: an HTTP client's error carries its request, with the headers. */
function headlineOf(thrown: unknown): string {
  if (typeof thrown === "function") return "A function was thrown";
  if (!isObject(thrown)) return String(thrown);
  const [name, message, code] = [
    readText(thrown, "name"),
    readText(thrown, "message"),
    readText(thrown, "code"),
  ];
  const headline = [message && name === "Error" ? "" : name, message].filter(Boolean).join(": ");
  return (headline || "An object with no message was thrown") + (message.includes(code) ? "" : ` (${code})`);
}

export function describeThrown(thrown: unknown): { error: string; stack?: string } {
  const chain = [thrown];
  while (chain.length <= MAX_CAUSES) {
    const last = chain.at(-1);
    // A connection that fails on every address gives an AggregateError with no message.
    const cause = read(last, "cause") ?? read(read(last, "errors"), "0");
    if (cause === undefined || chain.includes(cause)) break;
    chain.push(cause);
  }
  const stacks = chain.map((link) => readText(link, "stack")).filter(Boolean);
  return { error: chain.map(headlineOf).join(" → "), stack: stacks.join("\nCaused by: ") || undefined };
}
