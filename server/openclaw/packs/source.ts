import valid from "semver/functions/valid.js";
import type { SourceKind } from "@/lib/packs";
import { Failure, refuse } from "@/server/errors";
import { stat } from "@/server/files";
import { showPath, type Host } from "@/server/host";
import { code } from "@/server/wording";
import { resolvePath } from "../host";

export interface PackSource {
  kind: SourceKind;
  /** An absolute path, or a spec with no prefix. */
  text: string;
}

const ARCHIVE = /\.(tgz|tar\.gz|tar|zip)$/i;
const PATH_START = /^([.~\\/]|[a-z]:[\\/])/i;
const NPM_SPEC = /^(?:@[a-z0-9][a-z0-9._~-]*\/)?[a-z0-9][a-z0-9._~-]*(?:@(.+))?$/;
const DIST_TAG = /^[a-z0-9][\w.-]*$/i;

function localSource(host: Host, given: string): PackSource {
  const text = resolvePath(host, given);
  const stats = stat(text);
  if (!stats) throw new Failure("not-found", `There is nothing at ${showPath(host, text)}.`);
  if (stats.isDirectory()) return { kind: "path", text };
  if (stats.isFile() && ARCHIVE.test(text)) return { kind: "archive", text };
  refuse(
    `${showPath(host, text)} is neither a folder nor a \`.tgz\`, \`.tar.gz\`, \`.tar\` or \`.zip\` file.`,
  );
}

export function npmSource(spec: string): PackSource {
  const match = NPM_SPEC.exec(spec);
  // npm itself would take a name that ends like an archive for a file.
  if (!match || /\s/.test(spec) || ARCHIVE.test(spec)) {
    refuse(
      `${code(spec)} is neither a path nor an npm package. Start a path with \`/\`, \`~/\` or \`./\`. URLs, Git and ClawHub give plugins only.`,
    );
  }
  const [, selector] = match;
  if (selector && !valid(selector) && !DIST_TAG.test(selector))
    refuse(`OpenClaw takes an exact version or a tag such as \`latest\`, and ${code(selector)} is neither.`);
  return { kind: "npm", text: spec };
}

export function parseSource(host: Host, given: string): PackSource {
  if (given.startsWith("npm:")) return npmSource(given.slice("npm:".length));
  const isPath = PATH_START.test(given) || (ARCHIVE.test(given) && !given.includes("://"));
  return isPath ? localSource(host, given) : npmSource(given);
}

/** Without its prefix, OpenClaw would try a spec as a path and as the name of one of its own plugins first. */
export const argumentFor = ({ kind, text }: PackSource) => (kind === "npm" ? `npm:${text}` : text);
