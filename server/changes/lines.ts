export const LINE_END = /\r\n?|\n/g;

/** The first line end of a text, which new lines follow. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** Changes each line, and leaves the line ends as they are. */
export function mapLines(text: string, change: (line: string) => string): string {
  return text.replace(/[^\r\n]+/g, (line) => change(line));
}
