import {
  createLoader,
  createSerializer,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { HOOK_FILTER_IDS } from "@/lib/hook-list";

export const HOOK_TABS = ["document", "settings", "handler", "edit", "test", "runs"] as const;

export const listParams = {
  agent: parseAsString,
  q: parseAsString.withDefault(""),
  filter: parseAsStringLiteral(HOOK_FILTER_IDS).withDefault("all"),
  event: parseAsString,
  source: parseAsString,
};

export const detailParams = {
  agent: parseAsString,
  tab: parseAsStringLiteral(HOOK_TABS).withDefault("document"),
  view: parseAsStringLiteral(["rendered", "raw"]).withDefault("rendered"),
  /** On the Handler tab, the path of the script to show: the handler, or one that it imports. On Edit, the open file. */
  file: parseAsString,
  line: parseAsInteger,
  /** On the Settings tab, the variable to type a value for. */
  variable: parseAsString,
};

export const loadAgent = createLoader({ agent: parseAsString });

export const loadDetail = createLoader(detailParams);

export const listUrl = createSerializer(listParams);

const detailUrl = createSerializer(detailParams);

export function hookUrl(id: string, params: Parameters<typeof detailUrl>[1] = {}): string {
  return detailUrl(`/hooks/${encodeURIComponent(id)}`, params);
}
