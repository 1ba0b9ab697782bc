import { basename, dirname, join } from "node:path";
import * as z from "zod";
import type { Disk } from "./disk";

const manifestSchema = z.object({
  name: z.string().optional(),
  type: z.string().optional(),
  main: z.string().optional().catch(undefined),
  exports: z.unknown().optional(),
  imports: z.unknown().optional(),
});

export type Manifest = z.infer<typeof manifestSchema>;

export interface Package {
  /** The path of its package.json. */
  file: string;
  /** Node skips over nested values unchecked, so it may accept a file that is only "doubtful". */
  manifest: Manifest | "invalid" | "doubtful";
}

export function packageIn(disk: Disk, folder: string): Package | undefined {
  const file = join(folder, "package.json");
  if (!disk.isFile(file)) return undefined;
  let text: string | undefined;
  try {
    text = disk.read(file);
    return { file, manifest: manifestSchema.safeParse(JSON.parse(text)).data ?? "invalid" };
  } catch {
    return { file, manifest: text === undefined || hasSoundTopLevel(text) ? "doubtful" : "invalid" };
  }
}

/** The package that sets a file's module type. */
export function nearestPackage(disk: Disk, file: string): Package | undefined {
  for (const folder of foldersAbove(file)) {
    if (basename(folder) === "node_modules") break;
    const found = packageIn(disk, folder);
    if (found) return found;
  }
  return undefined;
}

export function manifestOf(found: Package | undefined): Manifest {
  return typeof found?.manifest === "object" ? found.manifest : {};
}

export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

export function inNodeModules(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

function hasSoundTopLevel(text: string): boolean {
  let depth = 0;
  let outline = "";
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|[\w.+-]+|\S/g)) {
    if (token === "{" || token === "[") depth++;
    if (depth <= 1) outline += /^[\w.+-]/.test(token) ? "0" : token.charAt(0);
    if ((token === "}" || token === "]") && --depth === 1) outline += "0";
  }
  return /^\{(":["0](,":["0])*)?\}/.test(outline) && depth === 0 && outline.endsWith("}");
}
