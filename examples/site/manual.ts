// VitePress needs to know a site's path as it builds. So the manual is built for a placeholder, which is taken out here.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { ROOT } from './games.ts';

const PLACEHOLDER = '/__manual__/';

/** Each string that holds the placeholder swaps it for the real path as it runs. */
function relocateScript(script: string): string {
  const ends: number[] = [];
  const note = ({ start, end }: { start: number; end: number }): void => {
    if (script.slice(start, end).includes(PLACEHOLDER)) ends.push(end);
  };
  new Visitor({ Literal: note, TemplateLiteral: note }).visit(parseSync('page.js', script).program);
  const swap = `.split("${PLACEHOLDER}").join(manualPath)`;
  return ends.sort((a, b) => b - a).reduce((text, end) => text.slice(0, end) + swap + text.slice(end), script);
}

/** `up` is the way from the page to the manual's top. */
function relocatePage(page: string, up: string): string {
  const findPath = `<script>window.manualPath = new URL("${up}", location).pathname</script>`;
  // The menus stay while the address changes, so their links must not stay relative.
  const fixLinks = `<script>for (const link of document.querySelectorAll('a[href^="."]')) link.href += ""</script>`;
  return page
    .replaceAll(`="${PLACEHOLDER}`, `="${up}`)
    .replace(/(?<=<script>)[^]*?(?=<\/script>)/g, relocateScript)
    .replace('</title>', `$&${findPath}`)
    .replace('</body>', `${fixLinks}$&`);
}

/** Makes a manual that was built for `PLACEHOLDER` work from any path. */
function relocateManual(folder: string): void {
  for (const path of readdirSync(folder, { recursive: true }) as string[]) {
    const up = `./${'../'.repeat(path.split(sep).length - 1)}`;
    const relocate = {
      '.js': relocateScript,
      '.css': (text: string) => text.replaceAll(PLACEHOLDER, up),
      '.html': (text: string) => relocatePage(text, up),
    }[extname(path)];
    const text = relocate && readFileSync(join(folder, path), 'utf8');
    if (text?.includes(PLACEHOLDER) && relocate) writeFileSync(join(folder, path), relocate(text));
  }
}

/** Writes the manual and its API reference to `manual` in a site. */
export function buildManual(site: string): void {
  const folder = join(site, 'manual');
  execFileSync('npm', ['run', 'site:docs', '--', '--base', PLACEHOLDER, '--outDir', folder], {
    cwd: ROOT,
    shell: process.platform === 'win32',
  });
  relocateManual(folder);
}
