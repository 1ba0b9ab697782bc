import { installRecorder } from "../recorder/install";
import { uninstallRecorder } from "../recorder/uninstall";
import type { Editor } from "./edit";

export const editRecorder: Editor<"recorder"> = ({ installed, recordText }, { draft, before }) =>
  installed ? installRecorder(draft, before.install, recordText) : uninstallRecorder(draft, before.install);
