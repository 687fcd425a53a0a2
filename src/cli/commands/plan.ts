import type { Command } from 'commander';
import { readText } from '../../core/files.ts';
import { counted } from '../../core/plural.ts';
import { plan, readPddl } from '../../plan/index.ts';
import { read } from '../files.ts';
import { wholeNumber } from '../options.ts';
import { CLEAR_NO, jsonOption, type JsonOption, print, printJson } from '../output.ts';

const NO_PLAN = { impossible: 'There is no plan.', budget: 'No plan was found within the budget.' };

export function addPlan(program: Command): void {
  program
    .command('plan')
    .description('find the cheapest plan for a PDDL task')
    .argument('<domain>', 'a PDDL domain')
    .argument('<problem>', 'a PDDL problem')
    .option('--quick', 'search greedily, for a plan that may cost more')
    .option('--budget <n>', 'give up after expanding this many states', wholeNumber(0))
    .addOption(jsonOption())
    .action(
      async (domainFile: string, problemFile: string, options: JsonOption & { quick?: boolean; budget?: number }) => {
        const task = readPddl(await readText(read, domainFile), await readText(read, problemFile), {
          domainFile,
          problemFile,
        });
        const { status, cost, steps } = plan(task, {
          mode: options.quick ? 'quick' : 'cheapest',
          budget: options.budget,
        });
        if (status !== 'found') process.exitCode = CLEAR_NO;
        if (options.json) printJson({ status, cost, steps });
        else
          print(
            status === 'found' ? [...steps, `; ${counted(steps.length, 'step')}, cost ${cost}`] : [NO_PLAN[status]],
          );
      },
    );
}
