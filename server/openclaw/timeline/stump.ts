/** After a crash or a full disk, the next entry is appended to the stump of the last. */
export function splitAtRestart<Entry>(
  line: string,
  entryStart: string,
  read: (text: string) => (Entry | "unreadable")[],
): (Entry | "unreadable")[] {
  const whole = read(line);
  const restart = whole.includes("unreadable") ? line.lastIndexOf(entryStart) : 0;
  return restart > 0 ? [...read(line.slice(0, restart)), ...read(line.slice(restart))] : whole;
}
