import { placeText, verdictText } from "@/server/cli/format";
import type { CommonOptions } from "@/server/cli/options";
import { printLadder } from "@/server/cli/reports";
import { paint, plain, print, printJson } from "@/server/cli/terminal";
import { hookJson } from "../list-json";
import { describeHook } from "../report";
import { findHook } from "../survey";
import { lookForReport } from "./look";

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
    printJson({
      ...hookJson(found, install.rules),
      ...files,
      ...declared,
      listed: found.listed,
      problems,
      verdict,
      ladder,
    });
    return;
  }

  print(`${paint("strong", plain(found.folder.name))}  ${verdictText(verdict)}`);
  if (description) print(plain(description));
  print();
  print(`Source   ${plain(source)}`);
  print(`Events   ${plain(manifest.events.join(", ")) || "none"}`);
  print(`Handler  ${handlerFile ? placeText(install.host, { file: handlerFile }) : "none"}`);
  print();
  printLadder(install.host, { ladder, problems });
}
