import { createContext, use } from "react";
import type { Intent } from "@/lib/intent";

export type OpenReview = (intent: Intent, options?: { onSaved?: () => void }) => void;

export const ReviewContext = createContext<OpenReview | null>(null);

/** Opens the review of a change in a dialog. */
export function useReview(): OpenReview {
  const review = use(ReviewContext);
  if (!review) throw new Error("useReview needs a ReviewProvider above it.");
  return review;
}
