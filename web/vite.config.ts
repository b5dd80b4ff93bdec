import { transformAsync } from "@babel/core";
import { defineConfig, type Plugin } from "vite";

const server = "http://127.0.0.1:8765";

// Vite lists the licences of the scripts that it bundles, and not those of the fonts.
export const fontLicences: Plugin = {
  name: "font-licences",
  async generateBundle() {
    for (const font of ["inter", "jetbrains-mono"]) {
      const source = await this.fs.readFile(`node_modules/@fontsource-variable/${font}/LICENSE`);
      this.emitFile({ type: "asset", fileName: `LICENSE-${font}.txt`, source });
    }
  },
};

// Lingui's macros are a Babel plugin. Types and JSX are left for Vite.
export const macros: Plugin = {
  name: "lingui-macros",
  enforce: "pre",
  transform: {
    filter: { id: /\.tsx?$/, code: 'from "#macro"' },
    async handler(code, filename) {
      const result = await transformAsync(code, {
        filename,
        configFile: false,
        sourceMaps: true,
        parserOpts: { plugins: filename.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
        plugins: ["@lingui/babel-plugin-lingui-macro"],
      });
      return { code: result?.code ?? code, map: result?.map };
    },
  },
};

export default defineConfig({
  plugins: [macros, fontLicences],
  build: {
    outDir: "../service/turnlens/static",
    emptyOutDir: true,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000, // GraphiQL, which only its own page loads.
    rolldownOptions: {
      input: ["index.html", "graphiql.html"],
      onwarn(warning, warn) {
        if (warning.code !== "MODULE_LEVEL_DIRECTIVE") warn(warning); // GraphiQL's parts say "use client".
      },
    },
  },
  server: {
    fs: { allow: [".", "../graphql"] },
    proxy: {
      "^/(graphql$|login|logout|images/|export/)": { target: server, changeOrigin: true, headers: { origin: server } },
    },
  },
});
