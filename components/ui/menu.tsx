import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export const MENU_ITEM =
  "flex w-full cursor-pointer items-center gap-2 rounded-lg px-2 py-1.5 text-left -outline-offset-2 hover:bg-inset";

export const MENU_PANEL =
  "card z-40 max-h-[min(28rem,var(--radix-popover-content-available-height))] max-w-[min(26rem,100vw-2rem)] min-w-56 overflow-y-auto p-1.5 shadow-xl outline-none";

/** For the input above a cmdk list. */
export const MENU_SEARCH = "mb-1 h-8 w-full rounded-lg border px-2 -outline-offset-1 placeholder:text-muted";

/** For a group of a cmdk list. */
export const MENU_GROUP =
  "**:[[cmdk-group-heading]]:px-2 **:[[cmdk-group-heading]]:py-1 **:[[cmdk-group-heading]]:text-xs **:[[cmdk-group-heading]]:text-muted";

interface MenuProps {
  name: string;
  /** The button's text, where that is more than `name`. */
  label?: ReactNode;
  active?: boolean;
  children: ReactNode;
}

/** A button with a panel below it. `children` are mounted only while that is open. */
export function Menu({ name, label = name, active, children }: MenuProps) {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button className={clsx("gap-1! sm:pr-2", active && "border-accent/60 bg-accent/8! text-accent")}>
          {label}
          <ChevronDown size={13} />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={name}
          align="start"
          sideOffset={6}
          collisionPadding={16}
          className={MENU_PANEL}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export const CloseMenu = Popover.Close;
