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
