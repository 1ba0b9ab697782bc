import type { NextConfig } from "next";

export default {
  poweredByHeader: false,
  // Everything travels over loopback, where compressing costs more than it saves.
  compress: false,
  devIndicators: false,
  // `npm run lint` checks types; a user's first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
} satisfies NextConfig;
