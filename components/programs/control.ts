import { createContext } from "react";
import type { ProgramFix } from "@/lib/problem";

export interface ProgramControl {
  perform: (fix: ProgramFix) => void;
  isBusy: boolean;
  /** It does not answer because it was told to restart, so nobody should be advised to start it. */
  isAway: boolean;
}

/** Null for a program that cannot be told to do anything. Its problems offer no such fix. */
export const ProgramControlContext = createContext<ProgramControl | null>(null);
