// Next reads this at each start. Were it TypeScript, that would load a compiler too.
/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  // Everything travels over loopback, where compressing costs more than it saves.
  compress: false,
  devIndicators: false,
  // `npm run lint` checks types; a user's first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  // A page that redirects would draw the layout first. The query goes along.
  redirects: async () => [{ source: "/", destination: "/hooks", permanent: false }],
  experimental: {
    // Or Next copies the icon into the package's folder, which may be read-only.
    isrFlushToDisk: false,
    // Or the first page waits while all the others are loaded.
    preloadEntriesOnStart: false,
  },
};

export default config;
