import { type Command, InvalidArgumentError, Option } from 'commander';
import type * as ThreeD from '../3d/index.ts';
import type { Agent } from '../level/mesh.ts';
import { positiveNumber } from './options.ts';

export interface MeshFlags {
  agent?: Agent;
  tile?: number;
  up?: 'y' | 'z';
  navmesh?: boolean;
  navmeshFile?: string;
  /** False keeps a scenario's own from being read. */
  bake?: string | false;
}

export const MESH_FLAGS = ['agent', 'tile', 'up', 'navmesh', 'navmeshFile', 'bake'] as const;

/** No command pays for the 3D code until it meets a 3D level. */
export const load3d = (): Promise<typeof ThreeD> => import('../3d/index.ts');

const GROUP = 'For a 3D level:';

function agent(text: string): Agent {
  const parts = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  const [radius, height, climb, slope] = parts;
  if (parts.length === 4 && parts.every((part) => part >= 0)) return { radius, height, climb, slope };
  throw new InvalidArgumentError('Give RADIUS,HEIGHT,CLIMB,SLOPE, such as 0.4,1.8,0.5,45.');
}

export function takeMeshFlags(command: Command): Command {
  const options = [
    new Option('--agent <r,h,c,s>', "radius, height, climb and slope, in the file's units and degrees").argParser(
      agent,
    ),
    new Option('--tile <n>', "how many of the file's units make a metre (default: 1)").argParser(
      positiveNumber(', such as 100 for centimetres'),
    ),
    new Option('--up <axis>', 'the up axis (default: y)').choices(['y', 'z']),
    new Option('--navmesh', 'the file is a ready-made navmesh'),
    new Option('--navmesh-file <file>', 'a ready-made navmesh that goes with the level').conflicts('navmesh'),
  ];
  for (const option of options) command.addOption(option.helpGroup(GROUP));
  return command;
}

export function bakeOption(): Option {
  return new Option('--bake <file>', 'navmeshes from the bake command').helpGroup(GROUP);
}

/** Only those that were given. */
export function meshFlags(
  flags: MeshFlags,
): Omit<MeshFlags, 'navmesh' | 'navmeshFile'> & { navmesh?: boolean | string } {
  const { agent, tile, up, navmeshFile, navmesh = navmeshFile, bake } = flags;
  return Object.fromEntries(Object.entries({ agent, tile, up, navmesh, bake }).filter(([, one]) => one !== undefined));
}
