/** As one word of a POSIX shell. */
export const quoted = (text: string) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

export const unquoted = (word: string) => word.slice(1, -1).replaceAll(String.raw`'\''`, "'");
