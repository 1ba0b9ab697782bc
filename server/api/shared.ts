import type { AppRouter } from "./router";
import type { ApiContext } from "./trpc";

export interface SharedApi {
  router: AppRouter;
  context: ApiContext;
}

declare global {
  /** How pages prefetch. Next bundles apart from the server, so an import would start a second runtime. */
  var hookscopeApi: SharedApi | undefined;
}
