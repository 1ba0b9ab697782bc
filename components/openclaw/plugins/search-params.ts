import { createSerializer, parseAsBoolean, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { PLUGIN_FILTER_IDS } from "@/lib/plugins";

export const pluginsParams = {
  q: parseAsString.withDefault(""),
  filter: parseAsStringLiteral(PLUGIN_FILTER_IDS).withDefault("all"),
  origin: parseAsString,
};

/** On the events page: `typed` shows the typed hooks with no listener too, and `event` is the open row. */
export const typedParams = { typed: parseAsBoolean.withDefault(false), event: parseAsString };

const serialize = createSerializer(pluginsParams);

export const pluginUrl = (id: string) => serialize("/plugins", { q: id });

export const typedHookUrl = (name: string) => `/events?event=${encodeURIComponent(name)}`;
