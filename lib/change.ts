/** A planned change as people see it before it is written. It holds no file's text. */
export interface ChangePreview {
  /** Names this exact plan, so that a yes given to it covers no other. */
  id: string;
  title: string;
  /** One line for each key that is set. Empty when there is nothing to do. */
  steps: { file: string; description: string }[];
  /** Other hooks that start or stop as a result. */
  starts: string[];
  stops: string[];
  /** What may keep the change from having its effect. */
  warnings: string[];
  notes: string[];
}

export interface SwitchResult {
  /** `ask` wrote nothing: other hooks are affected, so send the preview's id back to go ahead. */
  outcome: "saved" | "unchanged" | "ask";
  preview: ChangePreview;
}
