import type { NoticesProps } from "@/components/programs/program-ui";
import { DemoBanner } from "@/components/shell/demo-banner";

export function Notices({ status: { demo } }: NoticesProps) {
  return demo && <DemoBanner demo={demo} choose="set `CLAUDE_CONFIG_DIR` or pass `--project FOLDER`" />;
}
