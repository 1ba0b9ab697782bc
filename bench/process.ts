// What another process costs, as /proc tells it. That makes the suites that use it Linux's alone.
import { readFileSync } from "node:fs";

/** The kernel reports CPU time in hundredths of a second, whatever its own clock rate. */
const MS_PER_TICK = 10;

/** The CPU time of all of its threads so far. */
export function cpuMs(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  // The fields are counted from the end of the name, which may hold spaces.
  const [user, system] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 13);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}

/** The share of one core that it uses during `work`. */
export async function cpuPercent(pid: number, work: () => Promise<unknown>): Promise<number> {
  const [began, before] = [performance.now(), cpuMs(pid)];
  await work();
  return (100 * (cpuMs(pid) - before)) / (performance.now() - began);
}

function statusMb(pid: number, field: string): number {
  const kib = new RegExp(`^${field}:\\s+(\\d+) kB`, "m").exec(
    readFileSync(`/proc/${pid}/status`, "utf8"),
  )?.[1];
  return (Number(kib) * 1024) / 1e6;
}

export const rssMb = (pid: number) => statusMb(pid, "VmRSS");

/** The most that was resident at any time since it started. */
export const peakRssMb = (pid: number) => statusMb(pid, "VmHWM");
