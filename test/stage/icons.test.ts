import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/corpus.ts';

/** Our name for each icon that is shipped, and its name in Game Icons if that differs. */
const CHOSEN = `
  person player=meeple hero=visored-helm guard=centurion-helmet soldier=brodie-helmet enemy=bandit archer=bowman
  spearman=pikeman medic=health-normal witch=pointy-hat worker=miner villager=farmer thief=hood
  ogre goblin=goblin-head orc=orc-head boss=minotaur dog=sitting-dog wolf=wolf-head bat rabbit
  door=wooden-door open-door=doorway padlock key goal=flying-flag item=two-coins arrow=arrowhead grenade=unlit-bomb
  food=sliced-bread apple=shiny-apple cake=cupcake bed tree=pine-tree oak bush=berry-bush logs=wood-pile
  crate=wooden-crate saw=circular-sawblade hammer=hammer-nails barrel cart=old-wagon wall=brick-wall
  ring=diamond-ring book=open-book spectacles whistle well shop tankard=beer-stein watchtower stairs place=position-marker`;

test('the icons are those of Game Icons. To add one, list it here and run this with --update', async () => {
  const { icons } = createRequire(import.meta.url)('@iconify-json/game-icons/icons.json');
  const lines = CHOSEN.match(/\S+/g).map((pair) => {
    const [name, source = name] = pair.split('=');
    const [, path] = /^<path fill="currentColor" d="([^"]+)"\/>$/.exec(icons[source].body);
    return `  '${name}': '${path}', // ${source}`;
  });
  const text = `// Written by test/stage/icons.test.ts. The drawings are from game-icons.net, under CC BY 3.0.

/** SVG paths in a square of 512. */
// prettier-ignore
export const ICONS: Readonly<Record<string, string>> = {
${lines.join('\n')}
};
`;
  await expect(text).toMatchFileSnapshot(join(projectRoot, 'src/stage/icons.ts'));
});
