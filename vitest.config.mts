import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**"],
    // Generous, because some tests start openssl or a server on a busy machine. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
