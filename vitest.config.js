import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    maxWorkers: '100%',
    setupFiles: ['test/support/setup.ts'],
    // Only a guard against hangs: speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
