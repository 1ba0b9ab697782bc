import type { SavedInput } from "@/lib/test-run";

export interface SavedInputs {
  list(): SavedInput[];
  save(input: Omit<SavedInput, "savedAt">): Promise<SavedInput>;
  forget(name: string): Promise<void>;
}
