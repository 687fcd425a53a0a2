import type { Command } from 'commander';
import { inputError } from '../../core/errors.ts';
import { listNames, suggest } from '../../core/suggest.ts';
import { diagramOf, drawBrain, drawMermaid } from '../../decide/index.ts';
import { checkOutputs } from '../check-outputs.ts';
import { write } from '../files.ts';
import { pictureOption } from '../options.ts';
import { jsonOption, type JsonOption, print, printJson } from '../output.ts';
import { openScenario, type ScenarioOptions, takeScenario } from '../start.ts';

interface Options extends JsonOption, ScenarioOptions {
  picture?: string;
}

export function addDraw(program: Command): void {
  takeScenario(program.command('draw').description('draw a brain, as Mermaid or as a picture'))
    .argument('[kind]', "whose brain, or KIND.controls (default: the only one besides the player's)")
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(draw);
}

async function draw(given: string, kind: string | undefined, options: Options): Promise<void> {
  const { brains, player } = await openScenario(given, options);
  checkOutputs([{ flag: '--picture', path: options.picture }]);
  const names = [...brains.keys()];
  const others = names.filter((name) => name.split('.')[0] !== player);
  const likely = others.length > 0 ? others : names;
  const brain = brains.get(kind ?? (likely.length === 1 ? likely[0] : ''));
  if (names.length === 0) throw inputError(given, 'the scenario has no brain.');
  if (!brain && kind === undefined) throw inputError(given, `say whose brain to draw: ${listNames(names)}.`);
  if (!brain) throw inputError(given, `"${kind}" is not a kind with a brain. ${suggest(String(kind), names)}`);
  if (options.picture !== undefined) write(options.picture, drawBrain(brain));
  if (options.json) printJson(diagramOf(brain));
  else
    print(options.picture === undefined ? drawMermaid(brain).trimEnd().split('\n') : [`picture: ${options.picture}`]);
}
