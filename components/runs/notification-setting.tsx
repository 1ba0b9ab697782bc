import { Bell, BellOff } from "lucide-react";
import { useId, useState } from "react";
import { Toggle } from "@/components/ui/toggle";
import { setNotifications, useNotificationState, type NotificationState } from "./notification-state";

const OBSTACLES: Partial<Record<NotificationState, string>> = {
  denied:
    "This browser blocks notifications from Hookscope. Allow them in the site settings, beside the address bar.",
  unsupported: "This browser offers no notifications at this address.",
};

export function NotificationSetting() {
  const id = useId();
  const state = useNotificationState();
  const obstacle = state && OBSTACLES[state];
  return (
    <div className="flex items-start justify-between gap-4">
      <div>
        <label htmlFor={id} className="font-medium">
          Notify me when a hook starts failing
        </label>
        <p id={`${id}-hint`} className="text-xs text-muted">
          {obstacle ??
            "Once, when it begins, and not for each error. It applies to this browser, and needs a Hookscope tab open, which may be in the background."}
        </p>
      </div>
      <Toggle
        id={id}
        aria-describedby={`${id}-hint`}
        checked={state === "on"}
        disabled={state === null || Boolean(obstacle)}
        onCheckedChange={(on) => void setNotifications(on)}
      />
    </div>
  );
}

/** For where a hook is seen to fail. Once answered it does not come back. */
export function NotificationOffer() {
  const state = useNotificationState();
  const [accepted, setAccepted] = useState(false);
  if (state !== "unasked" && !(accepted && (state === "on" || state === "denied"))) return null;

  const Icon = state === "denied" ? BellOff : Bell;
  return (
    <p aria-live="polite" className="flex gap-1.5 self-center text-xs text-muted">
      <Icon size={13} className="mt-0.5" />
      {state === "unasked" ? (
        <span className="flex flex-wrap gap-x-3">
          <button
            type="button"
            className="link"
            onClick={() => {
              setAccepted(true);
              void setNotifications(true);
            }}
          >
            Notify me when a hook starts failing
          </button>
          <button
            type="button"
            className="rounded-xs hover:text-ink"
            onClick={() => void setNotifications(false)}
          >
            No thanks
          </button>
        </span>
      ) : (
        (OBSTACLES[state] ?? "You will be notified while a Hookscope tab is open. Settings can turn it off.")
      )}
    </p>
  );
}
