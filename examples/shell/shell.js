/* global document, window, location */
// The page round every example: title, goal, status, keys, links, and the banner that ends a game.
// It is a plain script, so that a page with no bundler can load it from disk. index.ts gives it types.
window.openShell = ({ keys, restart = () => location.reload() }) => {
  const meta = (name) => document.querySelector(`meta[name="${name}"]`)?.content;
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  const [heading, words, again] = [make('h2'), make('p'), make('button', { onclick: () => restart() })];
  const banner = make('div', { id: 'banner', role: 'alert', hidden: true }, heading, words, again);
  const status = make('p', { id: 'status', role: 'status' }, 'Loading…');
  const game = document.getElementById('game');
  game.append(banner);
  game.before(make('header', {}, make('h1', {}, document.title), make('p', {}, meta('description'))));

  // Only the built site has pages to link to. Elsewhere the reader has the files.
  const site = meta('site');
  const links = site
    ? [
        make('a', { href: site }, 'Gumption'),
        make('a', { href: 'source.html' }, 'Source'),
        make('a', { href: `${site}manual/${meta('manual')}.html` }, 'Manual'),
      ]
    : [`Manual: docs/${meta('manual')}.md`];
  const legend = Object.entries(keys).map(([key, does]) => make('li', {}, make('kbd', {}, key), ` ${does}`));
  game.after(status);
  document.body.append(make('footer', {}, make('ul', {}, ...legend), make('nav', {}, ...links)));

  const onKey = (event) => {
    const isRestart = event.key === 'Enter' && !banner.hidden && !event.target.closest?.('a');
    // The game's keys must not scroll the page.
    if (isRestart || event.key.startsWith('Arrow') || (event.key === ' ' && event.target === document.body))
      event.preventDefault();
    if (isRestart && !event.repeat) restart();
  };
  // This hears each key last, since Phaser ignores one whose default has been prevented.
  document.addEventListener('keydown', () => window.addEventListener('keydown', onKey, { once: true }));

  return {
    get isOver() {
      return !banner.hidden;
    },
    status(text) {
      if (status.textContent !== text) status.textContent = text;
    },
    end(title, text, button = 'Play again') {
      if (!banner.hidden) return;
      [heading.textContent, words.textContent, again.textContent] = [title, text, `${button} (Enter)`];
      banner.hidden = false;
    },
    resume() {
      banner.hidden = true;
    },
  };
};
