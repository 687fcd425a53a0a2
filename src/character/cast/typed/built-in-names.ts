import type { Point } from '../../../core/geometry.ts';
import type { PlanMode } from '../../../plan/plan.ts';
import type { FormationShape } from '../../../tactics/squad/formation.ts';

type Moving<Parameters = unknown> = Parameters & { speed?: 'number' };
type Wary<Parameters> = Moving<Parameters & { caution?: 'number' }>;
type Bounding = Wary<{ from: 'place'; within?: 'number'; bound?: 'number'; firing?: 'action' }>;

/** The parameters of every built-in word, each with its type or its choices. A test holds this to the words themselves. */
export interface BuiltInWords {
  idle: unknown;
  wait: { time: 'time' };
  face: { to: 'place' };
  goTo: Moving<{ to: 'place'; within?: 'number' }>;
  seek: Moving<{ to: 'place' }>;
  chase: Moving<{ target: 'thing'; within?: 'number' }>;
  flee: Moving<{ from: 'place'; steps?: 'number' }>;
  leave: Moving<{ room: 'place'; steps?: 'number' }>;
  settle: Moving<{ near: 'place' }>;
  patrol: Moving<{ route?: 'route'; pause?: 'time' }>;
  search: Moving<{ target: 'thing'; places?: 'number'; radius?: 'number' }>;
  wander: Moving<{ turn?: 'number' }>;
  roam: Moving<{ steps?: 'number' }>;
  explore: Moving;
  choose: { kind: 'kind'; where?: 'boolean'; by?: 'number' };
  steer: Moving;
  arrive: Moving<{ to: 'place'; slowWithin?: 'number' }>;
  pursue: Moving<{ target: 'thing' }>;
  evade: Moving<{ from: 'thing' }>;
  flock: Moving<{ with: 'kind'; spacing?: 'number' }>;
  send: { message: 'message'; to?: 'thing'; delay?: 'time' };
  broadcast: { message: 'message'; delay?: 'time' };

  drive: { turning?: 'boolean' };
  turn: unknown;
  press: { keys: 'text' };

  orbit: Moving<{ target: 'place'; radius?: 'number' }>;
  keepRange: Moving<{ target: 'place'; min?: 'number'; max?: 'number' }>;
  charge: Moving<{
    at: 'place';
    windup?: 'time';
    overshoot?: 'number';
    does?: 'action';
    recover?: 'time';
    daze?: 'time';
  }>;
  sidestep: Moving<{ from?: 'kind'; foresight?: 'time' }>;
  leash: Moving<{ radius?: 'number'; home?: 'place'; within?: 'number' }>;
  follow: Moving<{ leader: 'thing'; distance?: 'number'; warp?: 'number' }>;
  chooseTarget: { among?: 'foes'; damage?: 'number'; nearness?: 'number'; sight?: 'number'; inertia?: 'number' };

  bestTurn: { actions?: 'data'; place?: 'data' };

  takeCover: Wary<{ from: 'place'; within?: 'number'; firing?: 'action' }>;
  takePosition: Wary<{ query: 'data'; against?: 'place'; goal?: 'place' }>;
  sneak: Wary<{ to: 'place'; from: 'place'; within?: 'number' }>;
  lob: Wary<{ missile: 'kind'; at: 'place'; within?: 'number'; unseen?: 'boolean' }>;
  dodge: Moving;
  leapfrog: Bounding & { to: 'place' };
  fallBack: Bounding & { to?: 'place' };
  flank: Wary<{ target: 'thing'; range?: 'number'; firing?: 'action' }>;
  searchArea: Moving<{ around: 'place'; radius?: 'number' }>;
  formation: Moving<{ leader: 'thing'; shape?: readonly FormationShape[]; spacing?: 'number' }>;
  takeTurn: { target: 'thing'; most?: 'number'; each?: 'time' };

  achieve: Moving<{ goal: 'boolean'; mode?: readonly PlanMode[]; explore?: 'boolean'; consider?: 'number' }>;
  satisfy: Moving<{ consider?: 'number' }>;
  task: Moving<{ name: 'task'; target?: 'thing' }>;

  use: Moving<{ action: 'action'; target?: 'thing'; tool?: 'thing' }>;
  work: unknown;
  schedule: { entries: 'data' };

  obey: Moving;
  gossip: Moving<{ within?: 'number' }>;
  say: { line: 'text'; to?: 'thing' };
}

/** Those whose arguments are names that the types do not list, such as a terrain's or a key's. */
export type UncheckedFunction = 'on' | 'overlaps' | 'key' | 'member' | 'leader' | 'related' | 'received' | 'sender';

/** What any expression may name. */
export type BuiltInName =
  | UncheckedFunction
  | ('and' | 'or' | 'not' | 'true' | 'false' | 'null' | 'self' | 'target' | 'tool' | 'it' | 'time' | 'world')
  | ('id' | 'kind' | 'x' | 'y' | 'home' | 'moving' | 'acting' | 'velocity' | 'facing' | 'speed' | 'heading')
  | ('bearing' | 'angleTo' | 'signedAngleTo' | 'angleBetween')
  | ('distance' | 'touches' | 'holds' | 'is' | 'clearLine' | 'inRoom' | 'roomCentre' | 'cell' | 'exists')
  | ('count' | 'some' | 'every' | 'nearest' | 'min' | 'max' | 'abs' | 'floor' | 'stock')
  | ('sees' | 'remembers' | 'unseenFor' | 'can' | 'reachable' | 'routeCost' | 'straightTo' | 'settled')
  | ('chance' | 'random' | 'hears' | 'noise' | 'suspicion' | 'rising' | 'climbing')
  | ('exposedTo' | 'coveredFrom' | 'threat' | 'control' | 'inBlast')
  | ('enemy' | 'enemies' | 'isEnemy' | 'ally' | 'allies' | 'attacker' | 'hitFrom' | 'sinceHit' | 'threatOf')
  | ('isStunned' | 'phaseOf' | 'incoming' | 'aimAt' | 'clearShot')
  | ('pointsLeft' | 'cellsTo' | 'coverFrom')
  | ('jobTarget' | 'hour' | 'day')
  | ('liking' | 'trust' | 'fear' | 'commands' | 'outranks' | 'stance' | 'superior' | 'heir');

/** The attributes that every scenario has. */
export interface BuiltInAttributes {
  route: readonly Point[];
  holder: string | null;
  crouched: boolean;
  gaveUp: boolean;
}

/** Those that come with a kind that has a `missile` or `physics`, and with `items` or a `society`. */
export interface PluginAttributes {
  missile: { altitude: number; landed: boolean };
  physics: { faceRight: boolean; onSurface: boolean };
  items: { storage: number };
  society: { name: string; gender: 'n' | 'f' | 'm' };
}
