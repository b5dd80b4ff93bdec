// The one-file report: a script and a stylesheet that load nothing else. The commands put them in the HTML file.
import { defineConfig } from "vite";
import { fontLicences } from "./vite.config.ts";

export default defineConfig({
  plugins: [fontLicences],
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
