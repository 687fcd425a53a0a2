import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** Tests of the adapters that run in Node, which are run again on the oldest version of each peer. */
const WITH_PEERS = ['test/3d/hosts.test.ts', 'test/adapters/ink.test.ts'];
const OLDEST = { three: 'three-oldest', inkjs: 'inkjs-oldest', '@babylonjs/core': 'babylon-oldest' };

const DIST = fileURLToPath(new URL('dist/', import.meta.url));
/** Node loads the built library itself, which starts and runs it several times as fast as through Vite. */
const AS_BUILT = { find: /^(?:\.\.\/)+src\/(.*)\.ts$/, replacement: `${DIST}$1.js` };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    setupFiles: ['test/support/setup.ts'],
    // Only a guard against hangs: speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        resolve: { alias: [AS_BUILT] },
        test: {
          name: 'all',
          include: ['test/**/*.test.ts'],
          globalSetup: 'test/support/built.ts',
          server: { deps: { external: [/\/dist\/.*\.js$/] } },
        },
      },
      {
        extends: true,
        resolve: { alias: OLDEST },
        // These import their peer by its own name.
        test: { name: 'oldest peers', include: WITH_PEERS, server: { deps: { inline: [/three-oldest\/examples/] } } },
      },
    ],
  },
});
