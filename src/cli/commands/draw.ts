import type { Command } from 'commander';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { inputError } from '../../core/errors.ts';
import { listNames, suggest } from '../../core/suggest.ts';
import { mermaidOf } from '../../decide/draw/mermaid.ts';
import { svgOf } from '../../decide/draw/svg.ts';
import { type Brain, diagramOf } from '../../decide/index.ts';
import { checkOutputs, type Output } from '../check-outputs.ts';
import { write } from '../files.ts';
import { castAt, charactersOf } from '../moment.ts';
import { pictureOption, wholeNumber } from '../options.ts';
import { jsonOption, type JsonOption, print, printJson } from '../output.ts';
import { isRecording, openPlayback } from '../recording.ts';
import { openScenario, SCENARIO_OR_RECORDING, type StartOptions, takeStart } from '../start.ts';

interface Options extends JsonOption, StartOptions {
  picture?: string;
  tick?: number;
}

interface Subject {
  brain: Brain<never>;
  /** With a tick: whose brain it is, and the ids of the nodes that led to what it did. */
  moment?: { tick: number; character: string; lit: string[] };
}

export function addDraw(program: Command): void {
  takeStart(program.command('draw').description('draw a brain, as Mermaid or as a picture'), SCENARIO_OR_RECORDING)
    .argument(
      '[kind]',
      "whose brain, or KIND.controls; with --tick, an id too (default: the only one besides the player's)",
    )
    .option('--tick <n>', 'light up what a character did on this tick', wholeNumber(1))
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(draw);
}

async function draw(given: string, who: string | undefined, options: Options, command: Command): Promise<void> {
  const { tick, picture } = options;
  const outputs = [{ flag: '--picture', path: picture }];
  const { brain, moment } =
    tick === undefined
      ? await asWritten(given, who, command, outputs)
      : await atTick(given, who, tick, command, outputs);
  const diagram = diagramOf(brain);
  if (picture !== undefined) write(picture, svgOf(diagram, moment?.lit));
  if (options.json) printJson({ ...diagram, ...moment });
  else print(picture === undefined ? mermaidOf(diagram, moment?.lit).trimEnd().split('\n') : [`picture: ${picture}`]);
}

/** The name of a brain that the scenario has. */
function brainNamed({ brains, player }: Scenario, kind: string | undefined, file: string): string {
  const names = [...brains.keys()];
  const others = names.filter((name) => name.split('.')[0] !== player);
  const likely = others.length > 0 ? others : names;
  const name = kind ?? (likely.length === 1 ? likely[0] : '');
  if (brains.has(name)) return name;
  if (names.length === 0) throw inputError(file, 'the scenario has no brain.');
  if (kind === undefined) throw inputError(file, `say whose brain to draw: ${listNames(names)}.`);
  throw inputError(file, `"${kind}" is not a kind with a brain. ${suggest(kind, names)}`);
}

async function asWritten(
  given: string,
  kind: string | undefined,
  command: Command,
  outputs: Output[],
): Promise<Subject> {
  const options = command.opts<Options>();
  const scenario = (await isRecording(given))
    ? (await openPlayback(given, command)).cast.scenario
    : await openScenario(given, options);
  const idle = (['seed', 'inputs', 'load'] as const).find((flag) => options[flag] !== undefined);
  if (idle) throw inputError(given, `--${idle} changes a run, and nothing is run without --tick.`);
  checkOutputs(outputs);
  return { brain: scenario.brains.get(brainNamed(scenario, kind, given)) as Brain<never> };
}

async function atTick(
  given: string,
  who: string | undefined,
  tick: number,
  command: Command,
  outputs: Output[],
): Promise<Subject> {
  const cast = await castAt(given, tick, command, outputs);
  const named = (who ?? brainNamed(cast.scenario, who, given)).replace(/\.controls$/, '');
  const [character] = charactersOf(cast, named, given);
  const brain = cast.runtime.characters.get(String(character))?.brain as Brain<never> | null;
  if (!brain) throw inputError(given, `no brain decides for "${character}" at tick ${tick}.`);
  const { path, reasons } = cast.explain(character);
  const states = reasons.flatMap((reason) => (reason.type === 'state' ? reason.state : []));
  const lit = diagramOf(brain).nodes.filter(
    ({ id, role, text }) =>
      `${path}/`.startsWith(`${id}/`) ||
      (role === 'state' && states.includes(text)) ||
      (role === 'action' && path?.replace(/^body\//, 'ask ') === text),
  );
  return { brain, moment: { tick, character, lit: lit.map(({ id }) => id) } };
}
