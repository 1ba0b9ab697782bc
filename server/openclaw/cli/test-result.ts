import { formatDuration } from "@/lib/event-text";
import type { ContextChange, TestResult } from "@/lib/test-run";
import { MARKS, placeText } from "@/server/cli/format";
import { linesOf, printSection } from "@/server/cli/sections";
import { paint, plain, print } from "@/server/cli/terminal";
import type { Host } from "@/server/host";

const SIGNS = { added: "+", changed: "~", removed: "-" };
const NODES = { gateway: "the gateway's", path: "found on PATH", hookscope: "Hookscope's own" };

function changeLine({ path, change, before, after }: ContextChange): string {
  const values = [before, after].filter((value) => value !== undefined).join(" → ");
  return `${SIGNS[change]} ${path}${values && `: ${values}`}`;
}

function printError(host: Host, { error, errorPlace, handlerPlace }: TestResult): void {
  if (error === null) return;
  for (const line of linesOf(error)) print(`  ${plain(line)}`);
  const places = [errorPlace, handlerPlace].flatMap((place) => (place ? placeText(host, place) : []));
  for (const place of new Set(places)) print(`  ${paint("off", `at ${place}`)}`);
}

export function printResult(host: Host, result: TestResult): void {
  const { hook, event, outcome, durationMs, stage, replies, output, files, workspace, node } = result;
  const tone = outcome === "ok" ? "good" : "bad";
  const when = stage === "import" ? "while importing" : durationMs !== null && formatDuration(durationMs);
  const about = [plain(hook), event, when].filter(Boolean).join(" · ");
  print(`${paint(tone, `${MARKS[tone]} ${outcome}`)} ${about}`);
  printError(host, result);

  printSection(
    "Replies",
    result.messages.flatMap(linesOf),
    !replies.delivered && `Not delivered. ${replies.note}`,
  );
  printSection(
    "Output",
    output.chunks.flatMap(({ text }) => linesOf(text)),
    output.cut && "(cut short)",
  );
  printSection("Context", result.contextChanges.map(changeLine));
  printSection("Malformed bootstrap records", files?.malformed ?? []);
  printSection(
    `Files in the ${workspace.kind} workspace`,
    workspace.files.map(({ change, path }) => `${SIGNS[change]} ${path}`),
    workspace.partial && "(there may be more)",
  );
  printSection("Notes", result.notes);
  print(paint("off", `\nNode ${node.version}, ${NODES[node.source]}: ${plain(node.path)}`));
}
