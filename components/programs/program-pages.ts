import type { ReactNode } from "react";

type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** Runs on the server: it prefetches what its view shows, and the route hands that to the browser. */
type Page<Props = object> = (props: Props & { searchParams: SearchParams }) => ReactNode | Promise<ReactNode>;

/** The pages that differ by program. One that a program lacks is a 404. */
export interface ProgramPages {
  hook: Page<{ id: string }>;
  newHook: Page;
  settings: Page;
  packs?: Page;
  plugins?: Page;
  /** Below the map of events. */
  moreEvents?: Page;
  skills?: Page;
  gateway?: Page;
}
