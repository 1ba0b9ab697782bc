import { STEP_LABELS, type Step, type Tone } from "@/lib/hook";
import { hookJson } from "@/server/openclaw/list-json";
import { describeHook } from "@/server/openclaw/report";
import { findHook } from "@/server/openclaw/survey";
import { MARKS, placeText, printProblems, verdictText } from "./format";
import { lookForReport } from "./look";
import type { CommonOptions } from "./options";
import { paint, plain, print, printJson } from "./terminal";

function toneOf({ state, basis }: Step): Tone {
  if (state === "passed") return basis === "observed" ? "good" : "expected";
  return ({ warning: "warning", failed: "bad", off: "off", open: "off" } as const)[state];
}

export async function info(name: string, options: CommonOptions): Promise<void> {
  const look = await lookForReport(options);
  if (!look) return;
  const { install } = look.survey;
  const found = findHook(look.survey, name);
  const { verdict, ladder, source, description, problems } = describeHook(found, install, look.evidence);
  const { key, dir, manifestFile, handlerFile, manifest } = found.folder;

  if (options.json) {
    const files = { filePath: manifestFile, baseDir: dir, handlerPath: handlerFile };
    const declared = {
      hookKey: key,
      always: manifest.always,
      requirements: manifest.requires,
      install: manifest.install,
    };
    printJson({ ...hookJson(found), ...files, ...declared, listed: found.listed, problems, verdict, ladder });
    return;
  }

  print(`${paint("strong", plain(found.folder.name))}  ${verdictText(verdict)}`);
  if (description) print(plain(description));
  print();
  print(`Source   ${plain(source)}`);
  print(`Events   ${plain(manifest.events.join(", ")) || "none"}`);
  print(`Handler  ${handlerFile ? placeText(install.host, { file: handlerFile }) : "none"}`);
  print();
  for (const step of ladder) {
    const tone = toneOf(step);
    const basis = step.basis === "predicted" || step.basis === "inferred" ? step.basis : "";
    const aside = [basis, step.place && placeText(install.host, step.place)].filter(Boolean).join(", ");
    print(
      `${paint(tone, MARKS[tone])} ${STEP_LABELS[step.id].padEnd(13)}${plain(step.evidence)}${aside && paint("off", ` (${aside})`)}`,
    );
  }
  if (problems.length > 0) print();
  printProblems(install.host, problems);
}
