import { readdirSync } from "node:fs";
import { cpus, loadavg, totalmem } from "node:os";
import path from "node:path";
import { Command, Option } from "commander";
import type { Figure, Suite } from "./figure";

const SUITES = readdirSync(path.join(import.meta.dirname, "suites")).map((file) => path.parse(file).name);

const command = new Command("npm run bench --")
  .description("Measures the production build. Exits 1 if a mark is missed.")
  .argument("[suites...]", `any of ${SUITES.join(", ")}`, SUITES)
  .addOption(new Option("--only <size>", "measure at one size").choices(["tenth", "full"]))
  .parse();
const { only } = command.opts();
const names: string[] = command.processedArgs[0];
for (const name of names) if (!SUITES.includes(name)) command.error(`There is no suite named ${name}.`);

const amount = (value: number, unit: string) =>
  value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 }) +
  (["×", "%"].includes(unit) ? unit : ` ${value === 1 ? unit.replace(/^(hook|event|file)s$/, "$1") : unit}`);

const cell = (figure?: Figure) => (figure ? amount(figure.value, figure.unit) : "");

function markOf({ mark, unit }: Figure): string {
  if (!mark) return "";
  return "atMost" in mark ? `≤ ${amount(mark.atMost, unit)}` : `≥ ${amount(mark.atLeast, unit)}`;
}

const meets = ({ mark, value }: Figure) =>
  !mark || ("atMost" in mark ? value <= mark.atMost : value >= mark.atLeast);

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.versions.node} on ${machine}, load ${loadavg()[0]?.toFixed(1)}`);

for (const name of names) {
  const { measure }: { measure: Suite } = await import(`./suites/${name}`);
  const tenth = only === "full" ? [] : await measure(0.1);
  const full = only === "tenth" ? [] : await measure(1);

  console.log(`\n## ${name}\n\n| Work | A tenth | Full size | Mark |\n|---|---|---|---|`);
  for (const figure of only === "tenth" ? tenth : full) {
    const at = (figures: Figure[]) => cell(figures.find(({ work }) => work === figure.work));
    const missed = only !== "tenth" && !meets(figure);
    if (missed) process.exitCode = 1;
    console.log(
      `| ${figure.work} | ${at(tenth)} | ${at(full)} | ${markOf(figure)}${missed ? ", missed" : ""} |`,
    );
  }
}
