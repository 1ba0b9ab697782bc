import path from "node:path";
import { pathToFileURL } from "node:url";
import type { TestRequest } from "@/lib/test-run";
import { refuse } from "@/server/errors";
import { readText, stat } from "@/server/files";
import { codeList } from "@/server/wording";
import { HANDLER_NAMES, refusalOf } from "../discovery/folder";
import { realDraftText } from "../editing/draft-text";
import { readManifest } from "../hook-md/manifest";
import { knownSecrets } from "../secrets";
import { findHook, type Survey } from "../survey";

/** The code that a test run imports. */
export interface Subject {
  name: string;
  /** The handler's real path. */
  file: string;
  url: string;
  exportName: string;
  events: string[];
  /** The handler's unsaved text, with its secrets. */
  draft?: string;
  /** Whether a draft of either file differs from what is saved. */
  isDraft: boolean;
  /** Requirements that would keep the gateway from loading it. */
  isEligible: boolean;
}

/** As the gateway's loader builds it, since a handler can read `import.meta.url`. */
function importUrl(file: string, isBundled: boolean): string {
  const stats = isBundled ? undefined : stat(file);
  return pathToFileURL(file).href + (stats ? `?t=${stats.mtimeMs}&c=${stats.ctimeMs}&s=${stats.size}` : "");
}

export function findSubject(survey: Survey, { id, draft = {} }: Pick<TestRequest, "id" | "draft">): Subject {
  const { folder, requirements } = findHook(survey, id);
  const { name, dir, handlerFile: file, manifestFile } = folder;
  if (folder.inCode) refuse(`A plugin registers \`${name}\` in code, so it has no handler file to run.`);
  if (file === null)
    refuse(
      `\`${name}\` has no handler that OpenClaw would import. It looks for ${codeList(HANDLER_NAMES, "or")}.`,
    );

  /** Undefined where the draft is what is saved. */
  function unsaved(text: string | undefined, origin: string): string | undefined {
    if (text === undefined) return undefined;
    const stored = (refusalOf(dir, origin) ? undefined : readText(origin)) ?? "";
    const secrets = knownSecrets(survey.install.config);
    const real = realDraftText(text, { stored, secrets, name: path.basename(origin) });
    return real === stored ? undefined : real;
  }
  const [handler, document] = [unsaved(draft.handler, file), unsaved(draft.document, manifestFile)];
  const { exportName, events } = document === undefined ? folder.manifest : readManifest(document);
  return {
    name,
    file,
    url: importUrl(file, folder.root.source === "bundled"),
    exportName,
    events,
    draft: handler,
    isDraft: handler !== undefined || document !== undefined,
    isEligible: document !== undefined || requirements.eligible,
  };
}
