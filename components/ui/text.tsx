"use client";

import { createContext, use } from "react";
import { withTilde } from "@/lib/text";

export const HomeContext = createContext("");

/** A sentence from the server: backticks mark code, and everything else stays text. */
export function Text({ children }: { children: string }) {
  return withTilde(children, use(HomeContext))
    .split(/`([^`]+)`/)
    .map((part, index) =>
      index % 2 === 0 ? (
        part
      ) : (
        <code key={index} className="text-[0.92em]">
          {part}
        </code>
      ),
    );
}

export function Path({ file, line }: { file: string; line?: number }) {
  return (
    <code className="text-xs">
      {withTilde(file, use(HomeContext))}
      {line !== undefined && `:${line}`}
    </code>
  );
}
