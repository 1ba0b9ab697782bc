import { BOOTSTRAP_HOOK } from "@/lib/bootstrap";
import { code } from "@/server/wording";
import { explain } from "../bootstrap/explain";
import { entryKey } from "../config/keys";
import type { HookCheck } from "./check";

export const checkBootstrapPaths: HookCheck = ({ folder }, { refusedPatterns, config, mask }) =>
  (folder.key === BOOTSTRAP_HOOK ? refusedPatterns : []).map(({ pattern, key, refusal, file }) => {
    const subject = file ? `its match ${code(file)}` : "it";
    return {
      code: "bootstrap-path",
      severity: "warning",
      summary: mask(`${code(pattern)} adds no file`),
      message: mask(
        `${code(pattern)} adds nothing to the prompt: ${subject} ${explain(refusal, file ?? pattern).fault}.`,
      ),
      place: config.placeOf([...entryKey(BOOTSTRAP_HOOK), ...key]),
      fix: { label: "Edit patterns", settings: {} },
    };
  });
