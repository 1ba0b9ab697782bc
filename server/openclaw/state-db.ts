import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { messageOf } from "@/server/errors";
import { trackedInstalls, type TrackedInstalls } from "./config/schema";

/** What OpenClaw keeps in its own database about what it has installed. */
export interface MachineState {
  file: string;
  hookPacks: TrackedInstalls;
  pluginIds: string[];
  pluginDirs: string[];
  /** Why the database could not be read, if it could not. */
  fault: string | null;
}

const row = z.object({ value_json: z.string() }).optional();
const pluginIndex = z.object({
  index: z.object({ installRecords: z.record(z.string(), z.object({ installPath: z.string().optional() })) }),
});

type FirstRow = (query: string, ...values: string[]) => unknown;

/** Reads from OpenClaw's database, which must exist, and leaves no trace beside it. */
export async function readStateDb<Result>(
  file: string,
  read: (firstRow: FirstRow) => Result,
): Promise<Result> {
  // Opening a pipe would wait for ever.
  if (!statSync(file).isFile()) throw new Error("it is not a regular file");
  const { DatabaseSync } = await import("@photostructure/sqlite");
  // Even a read-only connection leaves -wal and -shm files behind, unless told that nobody is writing.
  const location = pathToFileURL(file);
  if (!existsSync(`${file}-wal`)) location.search = "immutable=1";
  const database = new DatabaseSync(location, { readOnly: true, timeout: 1000 });
  try {
    return read((query, ...values) => database.prepare(query).get(...values));
  } finally {
    database.close();
  }
}

function installedThings(firstRow: FirstRow): Partial<MachineState> {
  if (!firstRow("select 1 from sqlite_master where name = 'config_machine_state'")) return {};
  const read = (key: string): unknown => {
    const found = row.parse(firstRow("select value_json from config_machine_state where state_key = ?", key));
    return found && JSON.parse(found.value_json);
  };
  const plugins = pluginIndex.safeParse(read("plugins.installedIndex")).data?.index.installRecords ?? {};
  return {
    hookPacks: trackedInstalls.parse(read("hooks.internal.installs") ?? {}),
    pluginIds: Object.keys(plugins),
    pluginDirs: Object.values(plugins).flatMap(({ installPath }) => installPath ?? []),
  };
}

export async function readMachineState(stateDir: string): Promise<MachineState> {
  const file = path.join(stateDir, "state", "openclaw.sqlite");
  const empty = { file, hookPacks: {}, pluginIds: [], pluginDirs: [], fault: null };
  if (!existsSync(file)) return empty;
  try {
    return { ...empty, ...(await readStateDb(file, installedThings)) };
  } catch (error) {
    return {
      ...empty,
      fault: error instanceof z.ZodError ? "a record has an unknown shape" : messageOf(error),
    };
  }
}
