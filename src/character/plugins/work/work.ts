import { distance } from '../../../core/geometry.ts';
import { compileNode } from '../../../decide/file/node.ts';
import type { BrainScope } from '../../../decide/file/scope.ts';
import type { Mind } from '../../../decide/mind.ts';
import { act, control } from '../../../decide/nodes.ts';
import type { Control, Status, TreeNode } from '../../../decide/tree.ts';
import type { Character } from '../../tasks/character.ts';
import { moveTo } from '../../tasks/moving.ts';
import { kindName, type Scope, type Word } from '../../tasks/word.ts';
import type { Board } from './board.ts';
import { givenWork } from './given-work.ts';
import type { JobDefinition } from './job-types.ts';
import type { Assignment, Job } from './job.ts';
import { boardOf } from './lookup.ts';
import { enterTarget, keepInMind, leaveTarget, runWithTarget } from './target-scope.ts';

/** It is at a job's place from this near, in cells. */
const AT_PLACE = 1.5;

/** How reservations word a refusal that is down to others. */
const CROWDED_OUT = / is taken by | did not claim/;

function nodeOf({ goal, task, do: node }: JobDefinition): [field: string, written: unknown] {
  if (goal !== undefined) return ['goal', { achieve: { goal, explore: false } }];
  return task !== undefined ? ['task', { task: { name: task, target: 'target' } }] : ['do', node ?? 'fail'];
}

/** The scenario's jobs that a kind may take, each as a part of its brain. */
function compileJobs(scope: BrainScope<Character> & Scope, key: string): [name: string, tree: TreeNode<Character>][] {
  const { definition, at, kind, isA } = scope.origin as NonNullable<Scope['origin']>;
  const { jobs = {} } = definition as { jobs?: Record<string, JobDefinition> };
  if (scope.use?.includes(' work>')) return (at.at('jobs').report('a job cannot have "work" in it.', 'key'), []);
  return Object.entries(jobs).flatMap(([name, job]): [string, TreeNode<Character>][] => {
    if (job.by !== undefined && ![job.by].flat().some((sort) => isA(kind, sort))) return [];
    if (job.for !== undefined && scope.kinds.includes(job.for)) kindName.compile(job.for, scope, at);
    const [field, written] = nodeOf(job);
    const tree = compileNode(written, { ...scope, use: `${key}>` }, at.at('jobs', name, field));
    return [[name, { ...tree, label: tree.label ?? name }]];
  });
}

function goToPlace(character: Character): Status {
  const { at } = boardOf(character.runtime)?.jobOf(character.self.id) as Job;
  const status = at ? moveTo(character, at, { within: AT_PLACE }) : 'success';
  if (status === 'running') character.state.doing = 'walk';
  return status;
}

/** For a failure that gave no reason. The usual one is an action that was tried with no walk to its target. */
function sayInVain({ self }: Character, { place }: Job): string {
  const away = place ? distance(self, place) : 0;
  return `${self.id} could not do it${away > AT_PLACE ? ` from ${Math.round(away)} cells away` : ''}`;
}

function working(names: readonly string[], key: string): Control<Character> {
  const lanes = new Map(names.map((name, index) => [name, index]));
  return ({ children, cell }) => {
    const [given, going, asking] = children.slice(names.length);
    const serial = cell('job');
    const stop = (character: Character, mind: Mind): void => {
      for (const child of children) child.halt(mind);
      leaveTarget(character, key);
      serial.set(mind, 0);
    };
    const carryOn = (character: Character, job: Job, mind: Mind, dt: number): Status => {
      const worker = job.worker as Assignment;
      worker.lapsesAt = null;
      if (job.target !== null) keepInMind(character, job.target, 'board');
      const way = job.at && !worker.hasArrived ? going.tick(mind, dt) : 'success';
      if (way !== 'success') return way;
      worker.hasArrived = true;
      const child = job.type === null ? given : children[lanes.get(job.type) ?? -1];
      return child ? runWithTarget(character, key, child, mind, dt) : character.fail('its brain has no such job');
    };
    return {
      halt(character, mind) {
        const board = boardOf(character.runtime) as Board;
        const job = board.jobOf(character.self.id);
        if (job?.worker?.use === key) board.giveBack(job, `${character.self.id} was interrupted`);
        else board.seekers.all.delete(character.self.id);
        stop(character, mind);
      },
      tick(character, dt, mind) {
        const { self, runtime } = character;
        const board = boardOf(runtime) as Board;
        let job = board.jobOf(self.id);
        if (job?.worker?.use === key && serial.get(mind) !== job.serial)
          job = void board.giveBack(job, `${self.id} has left it`);
        if (serial.get(mind) !== 0 && job?.worker?.use !== key) stop(character, mind);
        if (job?.worker?.use === null) {
          asking.halt(mind);
          board.accept(character, job, key);
          serial.set(mind, job.serial);
          enterTarget(character, key, job.target);
          const target = runtime.world.thing(job.target ?? '');
          if (target) character.memory.see(target, runtime.world.tick, runtime.world.scenario.hidden, 'board');
        }
        if (job?.worker?.use !== key) {
          // Another `work` of its brain gives its job back as this one takes over.
          if (job || !board.seekers.ask(character)) return asking.tick(mind, dt);
          return character.fail('the board had no job for it');
        }
        const status = carryOn(character, job, mind, dt);
        if (board.jobOf(self.id) !== job) return 'running';
        if (status !== 'failure' && !job.worker.isAnnounced) board.announce(job);
        if (status === 'running') return status;
        const why = character.seenState.trouble ?? sayInVain(character, job);
        stop(character, mind);
        if (status === 'success') board.close(job, 'done');
        else board.fail(job, why, CROWDED_OUT.test(why));
        return status;
      },
    };
  };
}

export const work: Word = {
  summary: 'Takes the best job on the board, and does it. It fails when there is none for it.',
  parameters: {},
  create: () => () => 'failure',
  expand(_, brainScope, key) {
    const scope = brainScope as BrainScope<Character> & Scope;
    // The host may post any goal.
    scope.origin?.needs('achieve');
    const jobs = compileJobs(scope, key);
    const ask = (character: Character): Status => ((character.state.doing = 'work'), 'running');
    const others = [
      act('do the job', givenWork(scope, key)),
      act('go to the job', goToPlace),
      act('ask for a job', ask),
    ];
    const names = jobs.map(([name]) => name);
    return { ...control('work', [...jobs.map(([, tree]) => tree), ...others], working(names, key)), label: 'work' };
  },
};
