// Preloaded into a console. Notes each file that it opens in a folder of hooks, in the file that READS_LOG names.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const log = fs.openSync(process.env.READS_LOG, "a");

function note(api, name) {
  const original = api[name];
  api[name] = (file, ...rest) => {
    if (String(file).includes("/hooks/")) fs.writeSync(log, `${file}\n`);
    return original(file, ...rest);
  };
}

for (const name of ["readFileSync", "openSync", "readFile", "open"]) note(fs, name);
for (const name of ["readFile", "open"]) note(fs.promises, name);
syncBuiltinESMExports();
