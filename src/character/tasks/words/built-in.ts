import { choose } from './choose.ts';
import { chase, flee, goTo, leave, seek } from './going.ts';
import { broadcast, send } from './messages.ts';
import { patrol } from './patrol.ts';
import { explore, roam, wander } from './roaming.ts';
import { search } from './search.ts';
import { settle } from './settle.ts';
import { steer } from './steer.ts';
import { arrive, evade, flock, pursue } from './steering.ts';
import { face, idle, wait } from './waiting.ts';

export const BASIC_WORDS = {
  idle,
  wait,
  face,
  goTo,
  seek,
  chase,
  flee,
  leave,
  settle,
  patrol,
  search,
  wander,
  roam,
  explore,
  choose,
  steer,
  arrive,
  pursue,
  evade,
  flock,
  send,
  broadcast,
};
