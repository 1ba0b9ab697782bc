import type { Change } from "@/lib/change";
import { clockTime } from "@/server/wording";
import type { Commands } from "./commands";
import type { CommonOptions } from "./options";
import { diffLines, withFoldedLeftOut } from "./preview";
import { paint, plain, print, printJson } from "./terminal";

const SOURCES = { browser: "console", cli: "command line", outside: "outside Hookscope" };
const STATES = { saved: "saved", deferred: "saved", applied: "applied", refused: "refused" };

function headline({ id, time, source, title, status, undoneBy }: Change): string {
  const facts = [
    clockTime(Date.parse(time)),
    SOURCES[source],
    STATES[status.state],
    ...(undoneBy ? [`undone by ${undoneBy}`] : []),
  ];
  return `${paint("strong", `${id}  ${plain(title)}`)}  ${paint("off", facts.join(" · "))}`;
}

export async function changes(
  open: Commands["openChanges"],
  options: CommonOptions & { limit: number },
): Promise<void> {
  const { host, desk } = await open(options);
  const { changes } = desk.history.page({ limit: options.limit });
  if (options.json) {
    printJson({ changes: changes.map(withFoldedLeftOut) });
    return;
  }
  if (changes.length === 0) print("No changes yet.");
  for (const change of changes) {
    print(headline(change));
    if (change.status.state === "refused") print(`  ${paint("bad", plain(change.status.reason ?? ""))}`);
    for (const line of diffLines(host, change.diffs)) print(`  ${line}`);
    print();
  }
}
