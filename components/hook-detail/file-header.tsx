import type { ReactNode } from "react";
import { Path, Text } from "@/components/ui/text";
import { TONE_TEXT } from "@/components/ui/tone";
import type { SourceFile, Tone } from "@/lib/hook";

interface FileHeaderProps {
  file: SourceFile;
  noticeTone?: Tone;
  children?: ReactNode;
}

export function FileHeader({ file, noticeTone = "warning", children }: FileHeaderProps) {
  return (
    <div className="flex min-h-11 items-center justify-between gap-3 border-b px-4 py-1.5">
      <div className="min-w-0 text-muted">
        <Path file={file.path} />
        {file.notice && (
          <p className={`text-xs ${TONE_TEXT[noticeTone]}`}>
            <Text>{file.notice}</Text>
          </p>
        )}
      </div>
      {children}
    </div>
  );
}
