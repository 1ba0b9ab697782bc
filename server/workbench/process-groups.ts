import { spawn, spawnSync, type ChildProcess } from "node:child_process";

/** Windows has no process groups. There, Node ends its children when it exits. */
export const HAS_GROUPS = process.platform !== "win32";

/** Reads group ids until the pipe closes, which it does however this process ends, even by SIGKILL. */
const WATCHMAN = `while read -r group; do groups="$groups -$group"; done
for group in $groups; do kill -s KILL -- "$group"; done
rm -rf -- "$1"`;

/** False if the group had no member left. */
function endGroup(leader: number): boolean {
  if (!HAS_GROUPS) return spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]).status === 0;
  try {
    return process.kill(-leader, "SIGKILL");
  } catch {
    return false;
  }
}

/** The processes of one run. They end, and its scratch folder goes, even if Hookscope dies first. */
export class ProcessGroups {
  private readonly leaders: number[] = [];
  private readonly watchman: ChildProcess | undefined;

  constructor(scratchDir: string) {
    if (!HAS_GROUPS) return;
    this.watchman = spawn("/bin/sh", ["-c", WATCHMAN, "hookscope-watchman", scratchDir], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    this.watchman.on("error", () => undefined).stdin?.on("error", () => undefined);
  }

  add(leader: number): void {
    // To the system, the groups 0 and 1 mean our own and every process.
    if (!Number.isInteger(leader) || leader <= 1) return;
    this.leaders.push(leader);
    this.watchman?.stdin?.write(`${leader}\n`);
  }

  /** Ends every member, and says whether there was any. */
  end(): boolean {
    return this.leaders.map(endGroup).includes(true);
  }

  /** Once the groups are gone, the system may give their ids to others. */
  release(): void {
    this.watchman?.kill("SIGKILL");
  }
}
