export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function listOf(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** Writes `~` for the home folder wherever a path in `text` starts with it. */
export function withTilde(text: string, home: string): string {
  if (home.length < 2) return text;
  const literal = home.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(?<=^|[\\s\`'"(])${literal}(?=$|[\\\\/\`])`, "g"), "~");
}

/** In the decimal units that retention is set in. */
export function formatBytes(bytes: number): string {
  if (bytes < 1000) return count(bytes, "byte");
  const power = Math.min(3, Math.floor(Math.log10(bytes) / 3));
  return `${(bytes / 1000 ** power).toFixed(1)} ${["kB", "MB", "GB"][power - 1] ?? ""}`;
}
