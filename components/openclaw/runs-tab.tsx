import { Activity } from "lucide-react";
import { RunsTab } from "@/components/runs/runs-tab";
import { timelineUrl } from "@/components/timeline/search-params";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Hook } from "@/lib/hook";

export function FolderRunsTab({ hook }: { hook: Hook }) {
  return hook.id === hook.name ? <RunsTab hook={hook} /> : <NotListed name={hook.name} />;
}

function NotListed({ name }: { name: string }) {
  return (
    <div className="card">
      <EmptyState
        icon={Activity}
        title="This folder has no runs"
        action={
          <Link href={timelineUrl({ hook: name })} className={buttonClass()}>
            See runs under that name
          </Link>
        }
      >
        <Text>{`Runs are kept by name, and this is not the folder that the gateway finds as \`${name}\`.`}</Text>
      </EmptyState>
    </div>
  );
}
