import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import type { FilePreview } from "@/lib/bootstrap";
import type { Tone } from "@/lib/hook";
import { count } from "@/lib/text";

const FATES: Record<FilePreview["fate"], { tone: Tone; spoken: string }> = {
  whole: { tone: "good", spoken: "Loads" },
  cut: { tone: "warning", spoken: "Loads in part" },
  repeat: { tone: "off", spoken: "Not added again" },
  absent: { tone: "off", spoken: "Does not load" },
  "left-out": { tone: "bad", spoken: "Does not load" },
};

function describe({ file, fate, characters, injected, remark }: FilePreview): string {
  if (fate === "absent") return `does not exist; saying so takes ${count(injected, "character")}`;
  const size = characters === null ? "" : count(characters, "character");
  const cut = fate === "cut" ? `, cut to ${injected.toLocaleString("en")}` : "";
  const parts = /(^|\/)AGENTS\.md$/.test(file) ? "start, end and a digest of rules" : "start and end";
  const kept = fate === "cut" ? `, so OpenClaw keeps only its ${parts}` : "";
  return [size + cut, remark].filter(Boolean).join(" · ") + kept;
}

export function FileList({ files }: { files: FilePreview[] }) {
  return (
    <ul>
      {files.map((it, index) => (
        <li key={index} className="flex gap-2 py-0.5 text-xs leading-5">
          <ToneIcon tone={FATES[it.fate].tone} className="mt-0.75" />
          <span className="sr-only">{FATES[it.fate].spoken}: </span>
          <span className="flex min-w-0 grow flex-wrap justify-between gap-x-4">
            <code>{it.file}</code>{" "}
            <span className={it.fate === "cut" ? "text-warning" : "text-muted"}>
              <Text>{describe(it)}</Text>
            </span>
          </span>
        </li>
      ))}
    </ul>
  );
}
