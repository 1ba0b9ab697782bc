import type { ReactNode } from "react";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** A server component, which prefetches what it shows. */
type Page<Props = object> = (props: Props & { searchParams: SearchParams }) => ReactNode | Promise<ReactNode>;

/** The pages that differ by program. One that a program lacks is a 404. */
export interface ProgramPages {
  Hook: Page<{ id: string }>;
  NewHook: Page;
  Settings: Page;
  Packs?: Page;
}
