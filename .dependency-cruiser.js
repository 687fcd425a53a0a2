// A folder imports only from the folders before it.
const layers = 'core level rules nav sense decide plan tactics social character sim stage 3d adapters cli'.split(' ');
const characterLayers = 'scenario space world perception locomotion tasks game plugins save cast'.split(' ');

const oneWay = (root, folders) =>
  folders.slice(0, -1).map((folder, index) => ({
    name: `${folder}-imports-upwards-only`,
    severity: 'error',
    from: { path: `^${root}/${folder}/` },
    to: { path: `^${root}/(index\\.ts|(${folders.slice(index + 1).join('|')})/)` },
  }));

export default {
  forbidden: [
    ...oneWay('src', layers),
    ...oneWay('src/character', characterLayers),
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
    {
      name: 'flat-games-reach-no-3d',
      severity: 'error',
      from: { path: '^src/(index|typed|plugin|script-tag)\\.ts$' },
      to: { path: '^src/(3d|nav/mesh)/|node_modules/(navcat|meshoptimizer)/', reachable: true },
    },
    {
      name: 'games-reach-no-icons',
      severity: 'error',
      from: { path: '^src/(index|typed|plugin|script-tag|sim/index|3d/index|adapters/\\w+)\\.ts$' },
      to: { path: '^src/stage/', reachable: true },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'no-cycles-of-types-in-character',
      severity: 'error',
      from: { path: '^src/character/' },
      to: { circular: true },
    },
    {
      name: 'no-dev-dependencies',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['npm-peer'] },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
