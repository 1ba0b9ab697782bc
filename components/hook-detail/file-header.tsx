import type { ReactNode } from "react";
import { Path, Text } from "@/components/ui/text";
import type { SourceFile } from "@/lib/hook";

export function FileHeader({ file, children }: { file: SourceFile; children?: ReactNode }) {
  return (
    <div className="flex min-h-11 items-center justify-between gap-3 border-b px-4 py-1.5">
      <div className="min-w-0 text-muted">
        <Path file={file.path} />
        {file.notice && (
          <p className="text-xs text-warning">
            <Text>{file.notice}</Text>
          </p>
        )}
      </div>
      {children}
    </div>
  );
}
