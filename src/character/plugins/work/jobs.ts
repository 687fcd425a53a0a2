import type { Plugin } from '../plugin.ts';
import { Board } from './board.ts';
import { compileJobType } from './job-types.ts';
import { boardOf, JOBS } from './lookup.ts';
import type { boardSchema } from './schema.ts';
import { work } from './work.ts';

export const jobs: Plugin<typeof boardSchema> = {
  name: JOBS,
  words: { work },
  conditions: () => ({
    jobTarget: {
      takes: [],
      gives: 'thing',
      sleeps: true,
      call({ self, view, runtime }) {
        const job = boardOf(runtime)?.jobOf(self.id);
        return job?.worker?.use ? view.thing(job.target ?? '') : null;
      },
    },
  }),
  compile({ jobs: written }, { rules, isNamed }, at) {
    const types = Object.entries(written ?? {}).map(([name, job]) =>
      compileJobType(name, job, rules, at.at('jobs', name)),
    );
    return isNamed || written ? (runtime) => new Board(runtime, new Map(types.map((type) => [type.name, type]))) : null;
  },
};
