import { defineConfig } from "vitest/config";

export default defineConfig({
  // yaml-language-server names source maps that it does not ship, which Vite warns about for each file.
  logLevel: "error",
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**"],
    // The tests expect English, whatever the developer reads.
    env: { LC_ALL: "", LC_MESSAGES: "C" },
    chaiConfig: { truncateThreshold: 0 },
    // Generous, because some tests start openssl or a server on a busy machine. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
