/** How a role is drawn. `own` stands for the owner's colour, and widths are in pixels. */
export interface Look {
  fill?: string;
  stroke?: string;
  width?: number;
  dashes?: string;
  opacity?: number;
  /** Its words in the key, if not the role itself. */
  label?: string;
}

const LOOKS: Record<string, Look> = {
  ground: { fill: '#ece7d8' },
  floor: { fill: '#f6f3ea', stroke: '#39404e', width: 2 },
  grid: { stroke: '#6b6450', width: 1, opacity: 0.11 },
  'texture:water': { stroke: '#5b9fd0', width: 1 },
  'texture:hazard': { stroke: '#b3261e', width: 1.2 },
  'texture:ladder': { stroke: '#7a5420', width: 1.2 },
  'texture:lowWall': { stroke: '#dde1e8', width: 1 },
  'texture:oneWay': { stroke: '#55702c', width: 2.5 },
  solid: { fill: '#39404e', label: 'wall' },
  'solid:line': { stroke: '#39404e', width: 3, label: 'thin wall' },
  'solid:cell': { fill: '#39404e', opacity: 0.12, label: 'wall, as cells' },
  'oneWay:line': { stroke: '#7f9a55', width: 3, label: 'one-way slope' },
  lowWall: { fill: '#9aa3b2', label: 'low wall' },
  pit: { fill: '#11131a' },
  hazard: { fill: '#f2a08b' },
  water: { fill: '#a9d3f0' },
  ladder: { fill: '#d9b77c' },
  oneWay: { fill: '#b9c9a0', label: 'one-way platform' },
  cost: { fill: '#8a6d3b', opacity: 0.2, label: 'costly ground' },
  unseen: { fill: '#11131a', opacity: 0.35 },
  unreachable: { stroke: '#d00000', width: 2.5, label: 'out of reach' },
  track: { stroke: '#39404e', width: 1.5, dashes: '6 4', label: "lift's track" },
  exposed: { fill: '#d55e00', opacity: 0.2, label: 'in sight of a threat' },
  'exposed:standing': { fill: '#f0c23b', opacity: 0.3, label: 'in sight unless crouched' },
  'cover:low': { stroke: '#009e73', width: 3, label: 'cover to shoot over' },
  'cover:high': { stroke: '#0072b2', width: 3, label: 'cover to shoot round' },
  arc: { stroke: 'own', width: 2.5, dashes: '6 3', label: 'in flight' },
  blast: { stroke: '#d00000', width: 1.5, dashes: '4 3' },
  windup: { fill: '#d00000', stroke: '#d00000', width: 2, opacity: 0.25, label: 'blow to come' },
  claim: { stroke: 'own', width: 1.5, opacity: 0.7, label: 'claimed' },
  queue: { stroke: 'own', width: 1, dashes: '2 3', opacity: 0.7, label: 'queued for' },
  job: { stroke: 'own', width: 1.2, dashes: '7 3' },
  vacancy: { stroke: '#39404e', width: 1, dashes: '3 2', label: 'open job' },
  hit: { stroke: '#d00000', width: 2, dashes: '2 2' },
  token: { stroke: 'own', width: 2.5, opacity: 0.5, label: 'turn to attack' },
  target: { stroke: 'own', width: 1, dashes: '1 4' },
  range: { stroke: 'own', width: 1, dashes: '5 4', opacity: 0.5, label: 'range kept' },
  kin: { stroke: '#cc79a7', width: 1, opacity: 0.6 },
  command: { stroke: '#39404e', width: 1, dashes: '5 3', opacity: 0.6, label: 'chain of command' },
  flow: { stroke: '#0072b2', width: 1, opacity: 0.55, label: 'flow field' },
  plan: { stroke: 'own', width: 1, dashes: '10 3 2 3' },
  noise: { stroke: 'own', width: 1.5, dashes: '1 3' },
  sight: { fill: 'own', opacity: 0.1 },
  route: { stroke: 'own', width: 1.5, dashes: '8 5', opacity: 0.7 },
  trail: { stroke: 'own', width: 1.5, opacity: 0.6 },
  path: { stroke: 'own', width: 2, dashes: '2 3' },
  action: { stroke: 'own', width: 0.8, dashes: '1 2' },
  start: { fill: '#ffffff', stroke: 'own', width: 1.5 },
  goal: { fill: 'own', stroke: '#11131a', width: 1 },
  spot: { stroke: 'own', width: 1, dashes: '2 2' },
  reachable: { fill: 'own', opacity: 0.16, label: 'can move to' },
  'runner-up': { stroke: '#39404e', width: 1, dashes: '1 3', opacity: 0.7 },
  remembered: { stroke: 'own', width: 1.2, dashes: '3 2', label: 'last seen' },
  shut: { fill: '#a5672c', label: 'shut door' },
  open: { stroke: '#a5672c', width: 1.2, dashes: '3 2', label: 'open door' },
  thing: { fill: '#f0c23b', stroke: '#7a5c00', width: 1 },
  object: { stroke: '#0072b2', width: 1.5 },
  caption: { fill: '#39404e' },
  elsewhere: { stroke: 'own', width: 2.5, dashes: '4 3', label: 'on another storey' },
  area: { stroke: '#0072b2', width: 1.5, dashes: '6 4', label: 'room' },
  spawn: { stroke: '#e8590c', width: 1.2, dashes: '3 2', label: 'where it starts' },
  guide: { stroke: '#e8590c', width: 2 },
  handle: { fill: '#ffffff', stroke: '#e8590c', width: 2 },
  character: { fill: 'own', stroke: '#11131a', width: 1 },
};
const EDGE_COLOURS = new Map(
  Object.entries({
    walk: '#c9c4b5',
    door: '#a5672c',
    ladder: '#b8860b',
    jump: '#009e73',
    runningJump: '#00684c',
    drop: '#6a3d9a',
    dropThrough: '#cc79a7',
    ride: '#56b4e9',
    vault: '#cc79a7',
    swim: '#0072b2',
    fly: '#56b4e9',
    closed: '#d00000',
  }),
);
const OTHER_LOOK: Look = { fill: '#7fb38a', stroke: '#4b7d56', width: 0.5, opacity: 0.5 };

/** Told apart also by people who are colour-blind. */
export const OWNER_COLOURS = ['#d55e00', '#0072b2', '#009e73', '#cc79a7', '#b8860b', '#56b4e9', '#6a3d9a'];
export const INK = '#39404e';
export const GROUND = '#f6f3ea';

/** A graph's edges have roles such as `edge:ladder`, and a platform graph's links such as `link:jump`. */
export function lookOf(role: string): Look {
  if (role.startsWith('link:')) {
    const type = role.slice('link:'.length);
    return {
      stroke: EDGE_COLOURS.get(type),
      width: 1,
      opacity: 0.45,
      label: `${type.replace(/[A-Z]/, ' $&').toLowerCase()} link`,
    };
  }
  if (!role.startsWith('edge:')) return Object.hasOwn(LOOKS, role) ? LOOKS[role] : OTHER_LOOK;
  const label = role.slice('edge:'.length);
  return { stroke: EDGE_COLOURS.get(label) ?? '#d55e00', width: label === 'walk' || label === 'fly' ? 1 : 3, label };
}

const [WARM, COOL] = [
  [0, 3, 4, 6],
  [1, 2, 5],
].map((indices) => indices.map((index) => OWNER_COLOURS[index]));

/** The same for an owner on every tick. Numbered ids get warm colours, and so a player stands out from a crowd. */
export function ownerColour(owner = ''): string {
  let sum = 0;
  for (let index = 0; index < owner.length; index++) sum += owner.charCodeAt(index);
  const colours = /\d$/.test(owner) ? WARM : COOL;
  return colours[sum % colours.length];
}
