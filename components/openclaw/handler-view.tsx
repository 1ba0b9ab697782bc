import { useQuery } from "@tanstack/react-query";
import { FileX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useTRPC } from "@/components/api/client";
import { FileHeader } from "@/components/hook-detail/file-header";
import type { FileViewProps } from "@/components/hook-detail/hook-tabs";
import { SourceView } from "@/components/hook-detail/source-view";
import { detailParams } from "@/components/hooks/search-params";
import { Button } from "@/components/ui/button";
import { EmptyState, Pending } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import type { Hook } from "@/lib/hook";
import { fileName } from "@/lib/text";

/** The handler, or one of the scripts that it imports. */
export function HandlerView({ hook, files: { handler, helpers } }: FileViewProps) {
  const [{ file, line }, setParams] = useQueryStates(detailParams);
  if (!handler) {
    return (
      <EmptyState icon={FileX} title="No handler to show">
        <Text>
          {"A hook's folder needs a readable `handler.ts`, `handler.js`, `index.ts` or `index.js`."}
        </Text>
      </EmptyState>
    );
  }
  const other = file === handler.path || file === handler.realPath ? null : file;
  const open = (file: string | null) => void setParams({ file, line: null });
  const folder = handler.realPath.slice(0, -fileName(handler.realPath).length);

  return (
    <>
      {helpers.length > 0 && (
        <div
          role="group"
          aria-label="Files"
          className="flex max-h-28 flex-wrap gap-1.5 overflow-y-auto border-b px-4 py-2 font-mono text-xs *:h-7 *:max-w-full *:px-2.5"
        >
          {[null, ...helpers].map((helper) => (
            <Button key={helper} aria-pressed={helper === other} onClick={() => open(helper)}>
              <span className="truncate">
                {helper?.startsWith(folder) ? helper.slice(folder.length) : fileName(helper ?? handler.path)}
              </span>
            </Button>
          ))}
        </div>
      )}
      {other === null ? (
        <>
          <FileHeader file={handler} />
          <SourceView file={handler} problems={hook.problems} line={line} />
        </>
      ) : helpers.includes(other) ? (
        <HelperView key={other} hook={hook} file={other} />
      ) : (
        <EmptyState
          icon={FileX}
          title="This file is not shown here"
          action={<Button onClick={() => open(null)}>Show the handler</Button>}
        >
          <Path file={other} line={line ?? undefined} /> is not among the scripts that load with this handler.
        </EmptyState>
      )}
    </>
  );
}

function HelperView({ hook, file }: { hook: Hook; file: string }) {
  const [{ agent, line }] = useQueryStates(detailParams);
  const { data, error, refetch } = useQuery(
    useTRPC().hooks.helper.queryOptions({ id: hook.id, agent: agent ?? undefined, file }),
  );
  if (data) {
    return (
      <>
        <FileHeader file={data} />
        <SourceView file={data} problems={hook.problems} line={line} />
      </>
    );
  }
  return <Pending what="the file" error={error} retry={refetch} />;
}
