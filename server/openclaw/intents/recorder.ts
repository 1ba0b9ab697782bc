import { installRecorder } from "../recorder/install";
import { uninstallRecorder } from "../recorder/uninstall";
import type { Editor } from "./edit";

export const editRecorder: Editor<"recorder"> = ({ installed, recordText, traceTyped }, { draft, before }) =>
  installed
    ? installRecorder(draft, before.install, { recordText, traceTyped })
    : uninstallRecorder(draft, before.install);
