import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** Tests of the adapters that run in Node, which are run again on the oldest version of each peer. */
const WITH_PEERS = ['test/3d/hosts.test.ts', 'test/adapters/ink.test.ts'];
const OLDEST = { three: 'three-oldest', inkjs: 'inkjs-oldest', '@babylonjs/core': 'babylon-oldest' };

const DIST = fileURLToPath(new URL('dist/', import.meta.url));
/** Node loads the built library itself, which starts and runs it several times as fast as through Vite. */
const AS_BUILT = { find: /^(?:\.\.\/)+src\/(.*)\.ts$/, replacement: `${DIST}$1.js` };

/** Browsers, other programs, the command line's many launches, and sweeps over seeds and scenarios. */
const LONG = [
  'test/{adapters,attach,bundle,cli,engines,examples,types}/**/*.test.ts',
  'test/studio/*.test.ts',
  'test/studio/{keeping,making}/*.test.ts',
  'test/docs/code.test.ts',
  'test/character/transfer.test.ts',
  'test/3d/{bundled,command-line}.test.ts',
  'test/input/{as-saved,limits}.test.ts',
  'test/nav/uniform/{any-angle,prepared}-search.test.ts',
  'test/platform/{believable,links,slopes}.test.ts',
  'test/sim/{believable,check,dungeon,forager,heist,movement-warnings,save,why}.test.ts',
  'test/social/{intrigue,talk}.test.ts',
  'test/formats/samples.test.ts',
  'test/work/colony.test.ts',
];

const onBuilt = (test) => ({
  extends: true,
  resolve: { alias: [AS_BUILT] },
  test: { ...test, server: { deps: { external: [/\/dist\/.*\.js$/] } } },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    globalSetup: 'test/support/built.ts',
    setupFiles: ['test/support/setup.ts'],
    // Only a guard against hangs: speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      onBuilt({ name: 'quick', include: ['test/**/*.test.ts'], exclude: ['**/node_modules/**', ...LONG] }),
      onBuilt({ name: 'long', include: LONG }),
      {
        extends: true,
        resolve: { alias: OLDEST },
        // These import their peer by its own name.
        test: { name: 'oldest peers', include: WITH_PEERS, server: { deps: { inline: [/three-oldest\/examples/] } } },
      },
    ],
  },
});
