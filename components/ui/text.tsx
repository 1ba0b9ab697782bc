"use client";

import clsx from "clsx";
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
        // A line would otherwise break between a flag and its dashes.
        <code key={index} className={clsx("text-[0.92em]", part.startsWith("--") && "inline-block")}>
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
