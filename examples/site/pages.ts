import { readFileSync } from 'node:fs';
import { ICONS } from 'gumption/stage';

export interface Game {
  /** Its folder. */
  name: string;
  engine: string;
  icon: string;
  title: string;
  goal: string;
}

const CARDS = `<style>
  .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)); gap: 12px }
  .cards a { padding: 14px; border-radius: 8px; background: #242a38; color: inherit; text-decoration: none }
  .cards a:hover { background: #303850 }
  .cards svg { float: left; width: 48px; margin-right: 12px; fill: #ffd35c }
  .cards h3 { margin: 0 }
  .cards p { clear: left; margin: 0; padding-top: 8px }
</style>`;

const FAVICON = readFileSync(new URL('../../docs/public/favicon.svg', import.meta.url), 'base64');
export const ICON_LINK = `<link rel="icon" href="data:image/svg+xml;base64,${FAVICON}" />`;

const asText = (text: string): string => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** `shell` is the way from the page to the shell's folder. */
function page(title: string, shell: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width" />
${ICON_LINK}
<link rel="stylesheet" href="${shell}/shell.css" />
<title>${title}</title>
<h1>${title}</h1>
${body}
</html>
`;
}

function card(href: string, { icon, title, engine, goal }: Omit<Game, 'name'>): string {
  const picture = `<svg viewBox="0 0 512 512" aria-hidden="true"><path d="${ICONS[icon]}" /></svg>`;
  return `<a href="${href}">${picture}<h3>${title}</h3><small>${engine}</small><p>${goal}</p></a>`;
}

export function frontPage(games: Game[]): string {
  const manual = {
    icon: 'book',
    title: 'Manual',
    engine: 'Start here',
    goal: 'Make a first guard, then look things up.',
  };
  const studio = {
    icon: 'hammer',
    title: 'Studio',
    engine: 'In this browser',
    goal: 'Play a scenario, ask why, and edit it.',
  };
  return page(
    'Gumption',
    'examples/shell',
    `${CARDS}
<p>NPC AI for JavaScript and TypeScript games. Characters see, find their way, jump, take cover, plan and talk, in
any engine, and can say why they did it.</p>
<div class="cards">${card('manual/index.html', manual)}${card('studio/index.html', studio)}</div>
<h2>Play the examples</h2>
<div class="cards">${games.map((game) => card(`examples/${game.name}/index.html`, game)).join('\n')}</div>
<p><small>Icons by the authors of <a href="https://game-icons.net">Game Icons</a>, under
<a href="https://creativecommons.org/licenses/by/3.0/">CC BY 3.0</a>.</small></p>`,
  );
}

export function sourcePage({ name, title }: Game, files: [path: string, text: string][]): string {
  return page(
    `${title}: source`,
    '../shell',
    `<p>These files are in <code>examples/${name}</code>. <a href="index.html">Back to the game</a></p>
<p>${files.map(([path]) => `<a href="#${path}">${path}</a>`).join(' · ')}</p>
${files.map(([path, text]) => `<h2 id="${path}">${path}</h2><pre>${asText(text)}</pre>`).join('\n')}`,
  );
}

/** In place of the game that a static site cannot run. */
export function serverPage({ name, title, goal }: Game): string {
  return page(
    title,
    '../shell',
    `<p>${goal}</p>
<p>This game needs its server. In a clone of Gumption, run:</p>
<pre>npm ci &amp;&amp; npm pack
cd examples/${name} &amp;&amp; npm install &amp;&amp; npm start</pre>
<p>Then open the address that it prints.</p>
<footer><nav><a href="../../">Gumption</a><a href="source.html">Source</a><a href="../../manual/servers.html">Manual</a></nav></footer>`,
  );
}
