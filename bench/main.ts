// Runs each benchmark in this folder, or those named: `npm run bench -- prepared any-angle`.
// A benchmark is a file that does its work when imported, or in its default export.
// `guards`, `hitches`, `planner` and `prepared` take `--only NAME,NAME`.
// `guards`, `hitches`, `rollback` and `memory` take `--scale SHARE`.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { suggest } from '../src/core/suggest.ts';
import { asked, refuse } from './support/options.ts';
import { printVerdicts } from './support/report.ts';

const known = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith('.ts') && file !== 'main.ts')
  .map((file) => file.slice(0, -'.ts'.length));
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) refuse(`There is no benchmark "${unknown}". ${suggest(unknown, known)}`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n## ${name}\n`);
  const benchmark = (await import(`./${name}.ts`)) as { default?: () => void | Promise<void> };
  await benchmark.default?.();
}
printVerdicts();
