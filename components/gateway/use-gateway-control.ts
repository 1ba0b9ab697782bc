import { createContext, use } from "react";
import type { GatewayAction } from "@/lib/problem";

export interface GatewayControl {
  /** A restart asks first. */
  perform: (action: GatewayAction) => void;
  isBusy: boolean;
}

export const GatewayControlContext = createContext<GatewayControl | null>(null);

export function useGatewayControl(): GatewayControl {
  const control = use(GatewayControlContext);
  if (!control) throw new Error("useGatewayControl needs a GatewayControlProvider above it.");
  return control;
}
