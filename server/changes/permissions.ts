import { stat } from "@/server/files";

/** A file's permissions as a line of text, which a change holds like a file's. Null if there is no file. */
export function readPermissions(file: string): string | null {
  const stats = stat(file);
  return stats ? printPermissions(stats.mode) : null;
}

export const printPermissions = (mode: number) => `mode ${(mode & 0o7777).toString(8)}`;

export const modeOf = (permissions: string) => parseInt(permissions.slice("mode ".length), 8);
