import next from "eslint-config-next/core-web-vitals";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

const restrictImports = (...patterns) => ({
  "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
});

const PROGRAMS = ["openclaw", "claude-code"];
const NO_FRAMEWORK = {
  group: ["next", "next/*", "@trpc/*"],
  message: "Domain code knows neither Next nor tRPC.",
};
const NO_SERVER = {
  group: ["@/server/**"],
  allowTypeImports: true,
  message: "Pages reach the server through the API.",
};
const KEEPS_TARGET = "Take it from components/ui/link, which keeps `?target=` in the address.";

export default defineConfig(
  globalIgnores([".next", ".cache", "dist", "test-results", "examples", "next-env.d.ts"]),
  // React's rules are slow, and have nothing to say about the rest.
  { files: ["{app,components,lib}/**/*.{ts,tsx}"], extends: [next] },
  tseslint.configs.recommended,
  {
    files: ["{app,components,lib,recorder,server}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts", "**/fixtures/**"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportDeclaration[source.value='zod'] > ImportSpecifier",
          message: "Write `import * as z`, or every command loads all of zod.",
        },
      ],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ["server/{openclaw,claude-code,changes,timeline,workbench}/**"],
    rules: restrictImports(NO_FRAMEWORK),
  },
  {
    files: ["server/{changes,timeline,workbench}/**"],
    ignores: ["**/*.test.ts"],
    rules: restrictImports(NO_FRAMEWORK, {
      group: PROGRAMS.map((program) => `**/${program}/**`),
      message: "Shared code knows targets, not the program behind one.",
    }),
  },
  PROGRAMS.map((program) => ({
    files: [`server/${program}/**`],
    rules: restrictImports(NO_FRAMEWORK, {
      group: PROGRAMS.filter((other) => other !== program).map((other) => `**/${other}/**`),
      message: "What two programs need belongs in a shared file.",
    }),
  })),
  {
    files: ["{app,components}/**"],
    ignores: ["components/ui/link.tsx"],
    rules: {
      "no-restricted-imports": [
        "error",
        { name: "next/link", message: KEEPS_TARGET },
        { name: "next/navigation", importNames: ["useRouter"], message: KEEPS_TARGET },
      ],
    },
  },
  {
    files: ["{app,components,lib}/**"],
    rules: restrictImports(NO_SERVER),
  },
  {
    files: ["components/**"],
    ignores: [...PROGRAMS, "programs"].map((folder) => `components/${folder}/**`),
    rules: restrictImports(NO_SERVER, {
      group: PROGRAMS.map((program) => `@/*/${program}/**`),
      message: "A shared component takes what differs from `useProgram()`.",
    }),
  },
);
