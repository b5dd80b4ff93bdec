// The one-file report: a script and a stylesheet that load nothing else. The commands put them in the HTML file.
import { defineConfig } from "vite";
import { fontLicences, macros } from "./vite.config.ts";

export default defineConfig({
  plugins: [macros, fontLicences],
  define: { "process.env.NODE_ENV": '"production"' }, // Lingui reads it, and Vite leaves it in a library.
  build: {
    outDir: "../service/turnlens/static/report",
    emptyOutDir: true,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    reportCompressedSize: false,
    lib: {
      entry: "src/report/main.tsx",
      formats: ["iife"],
      name: "report",
      fileName: () => "report.js",
      cssFileName: "report",
    },
  },
});
