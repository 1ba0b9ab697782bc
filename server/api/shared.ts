import type { AppRouter } from "./router";
import type { ApiContext } from "./trpc";

export interface SharedApi {
  router: AppRouter;
  /** That of the target which a page's request is for. */
  context(headers: Pick<Headers, "get">): Promise<ApiContext>;
}

declare global {
  /** How pages prefetch. Next bundles apart from the server, so an import would start a second registry. */
  var hookscopeApi: SharedApi | undefined;
}
