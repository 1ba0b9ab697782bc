import { Text } from "@/components/ui/text";
import type { BootstrapPreview, Limit } from "@/lib/bootstrap";
import { count } from "@/lib/text";
import { FileList } from "./file-list";

const NEARLY_FULL = 0.95;

const figure = (amount: number) => amount.toLocaleString("en");
const source = ({ key }: Limit) => key ?? "OpenClaw’s default";
const ownShare = ({ own }: BootstrapPreview) => own.reduce((sum, { injected }) => sum + injected, 0);

export function BudgetBar({ preview }: { preview: BootstrapPreview }) {
  const { used } = preview;
  const total = preview.limits.total.characters;
  const own = ownShare(preview);
  const reading = `${figure(used)} of ${figure(total)}`;
  const tone = used >= total * NEARLY_FULL ? "text-warning" : "text-accent";
  return (
    <div className="flex items-center gap-2 text-xs text-muted">
      <span>Context budget {reading}</span>
      <div
        role="meter"
        aria-label="Context budget"
        aria-valuemin={0}
        aria-valuemax={total}
        aria-valuenow={used}
        aria-valuetext={`${reading} characters, ${figure(own)} of them the workspace’s own`}
        className={`flex h-1.5 w-24 shrink-0 overflow-hidden rounded-full bg-line sm:w-36 ${tone}`}
      >
        <div className="bg-edge" style={{ width: `${(own / total) * 100}%` }} />
        <div className="bg-current" style={{ width: `${((used - own) / total) * 100}%` }} />
      </div>
    </div>
  );
}

export function BudgetDetails({ preview }: { preview: BootstrapPreview }) {
  const { perFile, userFile, total } = preview.limits;
  const forUser = userFile < perFile.characters ? `, ${figure(userFile)} for \`USER.md\`` : "";
  return (
    <div className="space-y-1 border-t pt-3 text-xs leading-5 text-muted">
      <p>
        <Text>{`Limits: ${count(perFile.characters, "character")} a file (${source(perFile)})${forUser}, and ${figure(total.characters)} in all (${source(total)}).`}</Text>
      </p>
      <details>
        <summary className="w-fit cursor-pointer rounded-xs">
          The workspace’s own files come first, and take {count(ownShare(preview), "character")}
        </summary>
        <div className="py-1 pl-2.5 text-ink">
          <FileList files={preview.own} />
        </div>
        <p>
          <Text>
            {
              "The rest goes to the patterns, from the top down. This is for a direct chat: a subagent gets only files named `AGENTS.md`, a scheduled run no `MEMORY.md` or `BOOTSTRAP.md`, and a group chat not the workspace’s own `MEMORY.md`."
            }
          </Text>
        </p>
      </details>
    </div>
  );
}
