import { createRequire } from "node:module";
import path from "node:path";

/** Found by the package's own name, so it is the same from the sources and from `dist`. */
export const PACKAGE_DIR = path.dirname(createRequire(import.meta.url).resolve("hookscope/package.json"));
