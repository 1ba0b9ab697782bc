import { fold } from "./hook-list";

export interface Searchable {
  group: string;
  label: string;
  /** More words to find it by. */
  keywords?: string;
}

export interface Results<Entry> {
  /** The group with the best match leads. */
  groups: [name: string, entries: Entry[]][];
  /** How many more matched. */
  hidden: number;
}

/** More would not be read, and drawing them is what would make typing slow. */
const MAX_PER_GROUP = 20;

/** Folds the entries' text once, and answers with the search over them. */
export function indexEntries<Entry extends Searchable>(entries: Entry[]): (query: string) => Results<Entry> {
  const indexed = entries.map((entry) => ({
    entry,
    label: fold(entry.label),
    text: fold(`${entry.label} ${entry.keywords ?? ""}`),
  }));

  return (query) => {
    const words = fold(query).trim().split(/\s+/);
    const phrase = words.join(" ");
    const closeness = (label: string) =>
      [label === phrase, label.startsWith(phrase), words.every((word) => label.includes(word))].filter(
        Boolean,
      ).length;
    const matches = indexed
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map(({ entry, label }) => ({ entry, score: closeness(label) }))
      .sort((a, b) => b.score - a.score);

    const groups = new Map<string, Entry[]>();
    let hidden = 0;
    for (const { entry } of matches) {
      const group = groups.get(entry.group) ?? [];
      if (group.length < MAX_PER_GROUP) groups.set(entry.group, [...group, entry]);
      else hidden++;
    }
    return { groups: [...groups], hidden };
  };
}
