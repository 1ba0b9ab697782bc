import { InvalidArgumentError, type Command } from "commander";

export function wholeNumber(min: number, max: number) {
  return (given: string) => {
    if (/^\d+$/.test(given) && Number(given) >= min && Number(given) <= max) return Number(given);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** In milliseconds. The unit is required, since tools disagree on what a bare number means. */
export function timeLimit(given: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)(ms|s)$/.exec(given) ?? [];
  const ms = Math.round(Number(amount) * (unit === "s" ? 1000 : 1));
  if (ms >= 100 && ms <= 120_000) return ms;
  throw new InvalidArgumentError("Write it with its unit, such as 5s or 500ms, from 100ms to 120s.");
}

export function jsonCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option("--json", "print JSON");
}

export function saveCommand(parent: Command, usage: string, description: string): Command {
  return jsonCommand(parent, usage, description)
    .option("-y, --yes", "do not ask first")
    .option("--dry-run", "show the plan and write nothing")
    .option("--no-wait", "do not wait to hear that it has taken effect");
}
