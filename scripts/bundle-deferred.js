import { build } from "esbuild";

/**
 * The parsers that a command needs only for files that it has not seen before, with the functions and classes
 * that the server takes from each. Together they are half of the code that `list` would load.
 */
const DEFERRED = {
  "@babel/parser": ["parse"],
  "cjs-module-lexer": ["initSync", "parse"],
  "gray-matter": ["default"],
  yaml: ["LineCounter", "isAlias", "isMap", "isNode", "isScalar", "isSeq", "parseDocument", "stringify"],
};

const fileOf = (library) => `./deferred/${library.replace(/\W+/g, "-").replace(/^-/, "")}.cjs`;

const standInFor = (library) => `
  let loaded;
  const defer = (name) => function (...args) {
    const real = (loaded ??= require("${fileOf(library)}"))[name];
    return new.target ? new real(...args) : real(...args);
  };
  ${DEFERRED[library].map((name) => `const _${name} = defer("${name}"); export { _${name} as ${name} };`).join("")}`;

/** An esbuild plugin: each of those libraries gets a file of its own, which the first call into it loads. */
export const deferParsers = {
  name: "defer-parsers",
  setup({ onResolve, onLoad, onEnd, initialOptions: { outdir, platform, target } }) {
    const filter = new RegExp(`^(${Object.keys(DEFERRED).join("|")})$`);
    onResolve({ filter }, ({ path }) => ({ path, namespace: "deferred" }));
    onResolve({ filter: /./, namespace: "deferred" }, ({ path }) => ({ path, external: true }));
    onLoad({ filter, namespace: "deferred" }, ({ path }) => ({ contents: standInFor(path) }));
    onEnd(async () => {
      for (const [library, names] of Object.entries(DEFERRED)) {
        await build({
          stdin: { contents: `export { ${names.join()} } from "${library}";`, resolveDir: "." },
          outfile: `${outdir}/${fileOf(library)}`,
          ...{ bundle: true, format: "cjs", minify: true, platform, target, logLevel: "warning" },
        });
      }
    });
  },
};
