import type { ChangePreview, FileDiff } from "@/lib/change";
import { formatBytes } from "@/lib/text";
import type { Host } from "@/server/host";
import { placeText } from "./format";
import { paint, plain } from "./terminal";

const SIGNS = { added: ["+", "good"], removed: ["-", "bad"], context: [" ", "off"] } as const;

const RESTARTS = {
  none: [],
  reload: ["It takes effect when the gateway next reloads its hooks, or starts."],
  needed: ["It takes effect when the gateway is restarted."],
  automatic: ["A running gateway restarts by itself when this is saved."],
};

/** For JSON, where the recorder's own code would bury the rest. */
export function withFoldedLeftOut<Change extends { diffs: FileDiff[] }>(change: Change): Change {
  return { ...change, diffs: change.diffs.map((diff) => (diff.folded ? { ...diff, hunks: [] } : diff)) };
}

export function diffLines(host: Host, diffs: FileDiff[]): string[] {
  return diffs.flatMap(({ file, action, hunks, folded }) =>
    folded
      ? [`${placeText(host, { file })} (${action}, ${formatBytes(folded.bytes)})`]
      : hunks.flatMap((hunk) => [
          `${placeText(host, { file, line: hunk[0]?.number })}${action === "edited" ? "" : ` (${action})`}`,
          ...hunk.map(({ kind, text }) =>
            paint(SIGNS[kind][1], `${SIGNS[kind][0]} ${plain(text.replaceAll("\t", "  "))}`),
          ),
        ]),
  );
}

export function previewLines(host: Host, preview: ChangePreview): string[] {
  const { title, diffs, starts, stops, others, restart, notes, warnings } = preview;
  const moved = (label: string, names: string[]) =>
    names.length > 0 ? [plain(`${label}: ${names.join(", ")}`)] : [];
  const effects = [
    ...diffLines(host, diffs),
    ...moved("Starts", starts),
    ...moved("Stops", stops),
    others.length > 0
      ? paint("warning", plain(`This moves other hooks too: ${others.join(", ")}`))
      : "No other hook starts or stops.",
    ...RESTARTS[restart],
    ...notes.map(plain),
  ];
  return [
    paint("strong", plain(title)),
    ...(diffs.length > 0 ? effects : ["The files are that way already, so there is nothing to write."]),
    ...warnings.map((warning) => `${paint("warning", "warning")} ${plain(warning)}`),
  ];
}
