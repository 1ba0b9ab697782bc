import path from "node:path";
import { PLUGIN_ID, SPOOL_PATH } from "@/recorder/openclaw/format";
import type { Paths } from "../locate";

export const LOAD_PATHS_KEY = ["plugins", "load", "paths"];
export const ENTRY_KEY = ["plugins", "entries", PLUGIN_ID];

/** In OpenClaw's state folder, so that it outlives an upgrade or a move of Hookscope. */
export const recorderFolder = ({ stateDir }: Paths) => path.join(stateDir, "hookscope", "recorder");

export const receiptFile = (paths: Paths) => path.join(recorderFolder(paths), "receipt.json");

export const spoolFile = ({ stateDir }: Paths) => path.join(stateDir, ...SPOOL_PATH);
