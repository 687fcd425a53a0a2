// Writes docs/reference from the built type declarations: one page for each of the package's import paths.
import { readFileSync } from 'node:fs';
import { Application, Converter, ReflectionKind } from 'typedoc';

const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .filter(([subpath]) => /^\.(\/\w+)?$/.test(subpath))
  .map(([subpath, file]) => ({ name: `gumption${subpath.slice(1)}`, file: file.replace(/^\.\/(.*)js$/, '$1d.ts') }));

const typedoc = await Application.bootstrapWithPlugins({
  name: 'API reference',
  entryPoints: entries.map(({ file }) => file),
  tsconfig: 'docs/.vitepress/tsconfig.json',
  plugin: ['typedoc-plugin-markdown'],
  out: 'docs/reference',
  router: 'module',
  entryFileName: 'index',
  flattenOutputFiles: true,
  readme: 'none',
  sanitizeComments: true,
  useHTMLAnchors: true,
  hidePageHeader: true,
  hideBreadcrumbs: true,
  disableSources: true,
  excludeExternals: true,
  skipErrorChecking: true,
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  validation: false,
  logLevel: 'Warn',
});
typedoc.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (!reflection.kindOf(ReflectionKind.Module)) return;
  const source = context.getSymbolFromReflection(reflection).declarations[0].fileName;
  reflection.name = entries.find(({ file }) => source.endsWith(file)).name;
});
await typedoc.generateOutputs(await typedoc.convert());
