import { ChevronsUpDown, Plus } from "lucide-react";
import { Popover } from "radix-ui";
import { Fragment } from "react";
import { useProgram } from "@/components/programs/program-ui";
import { MENU_ITEM, MENU_PANEL } from "@/components/ui/menu";
import { Link } from "@/components/ui/link";
import type { Status } from "@/lib/status";
import { TargetList } from "./target-list";

export function TargetSwitcher({ status }: { status: Status }) {
  const { addTarget } = useProgram();
  return (
    <Popover.Root>
      {/* The anchor and the button's box both cover the card. */}
      <Popover.Anchor className="absolute inset-0" />
      <Popover.Trigger
        title="Switch target"
        className="flex w-full items-center justify-end gap-1 rounded-xs font-semibold after:absolute after:inset-0 md:justify-between md:text-left"
      >
        <span className="min-w-0 max-md:truncate">
          {/* A line breaks between the program and its profile or project, not within either. */}
          {status.label.split(/(?<= ·) /).map((part, index) => (
            <Fragment key={index}>
              {index > 0 && " "}
              <span className="md:inline-block">{part}</span>
            </Fragment>
          ))}
        </span>
        <ChevronsUpDown size={13} className="text-muted" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Switch target"
          align="start"
          sideOffset={6}
          collisionPadding={12}
          className={`${MENU_PANEL} w-88`}
        >
          <TargetList current={status.key} />
          {addTarget && (
            <div className="mt-1 border-t pt-1">
              <Popover.Close asChild>
                <Link href={addTarget.href} className={MENU_ITEM}>
                  <Plus size={14} className="text-muted" />
                  {addTarget.label}
                </Link>
              </Popover.Close>
            </div>
          )}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
