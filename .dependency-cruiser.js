// A folder imports only from the folders before it.
const layers = 'core level rules nav sense decide plan tactics social character sim adapters cli'.split(' ');

export default {
  forbidden: [
    ...layers.slice(0, -1).map((layer, index) => ({
      name: `${layer}-imports-upwards-only`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: `^src/(index\\.ts|(${layers.slice(index + 1).join('|')})/)` },
    })),
    {
      name: 'node-only-in-cli-and-adapters',
      severity: 'error',
      from: { pathNot: '^src/(cli|adapters)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'parts-work-alone',
      comment: 'Someone who wants only paths, senses or brains gets no file parser.',
      severity: 'error',
      from: { path: '^src/(nav|sense|decide|tactics|social)/index\\.ts$' },
      to: { path: 'node_modules/(yaml|zod|jsep|saxes|fflate|fzstd)/', reachable: true },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'no-dev-dependencies',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['npm-peer'] },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
