import { macros } from "./vite.config.ts";

export default { plugins: [macros], test: { setupFiles: "src/i18n/testSetup.ts" } };
