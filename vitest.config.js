import { defineConfig } from 'vitest/config';

/** Tests of the adapters that run in Node, which are run again on the oldest version of each peer. */
const WITH_PEERS = ['test/3d/hosts.test.ts', 'test/adapters/ink.test.ts'];
const OLDEST = { three: 'three-oldest', inkjs: 'inkjs-oldest', '@babylonjs/core': 'babylon-oldest' };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    setupFiles: ['test/support/setup.ts'],
    // Only a guard against hangs: speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: 'all', include: ['test/**/*.test.ts'] } },
      {
        extends: true,
        resolve: { alias: OLDEST },
        // These import their peer by its own name.
        test: { name: 'oldest peers', include: WITH_PEERS, server: { deps: { inline: [/three-oldest\/examples/] } } },
      },
    ],
  },
});
