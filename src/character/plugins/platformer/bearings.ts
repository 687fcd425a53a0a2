import type { Box, Point } from '../../../core/geometry.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import type { Scene } from '../../../nav/platform/scene.ts';
import type { Kind } from '../../../rules/rules.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { doorOnWay, doorsBarring, type Ground } from './ground.ts';
import type { SideView } from './side-view.ts';

interface Outlook {
  ground: Ground;
  /** The doors that are walls in it. */
  doors: Thing[];
}

/** Which links one character goes by: those of the level as it now is, with a wall for each door that it cannot open. */
export class Bearings {
  /** Stands for the links that it last thought with. */
  key: string;
  private readonly character: Character;
  private readonly sideView: SideView;
  /** Held while it thinks, so that all its choices in a tick are of the same links. */
  private held: Outlook | null = null;

  constructor(character: Character, sideView: SideView, saved?: { ground?: string }) {
    [this.character, this.sideView] = [character, sideView];
    this.key = saved?.ground ?? '';
  }

  /** What its physics collides with. Doors are not in it. */
  get level(): Scene['level'] {
    return this.sideView.levelFor(this.edited, this.kind);
  }

  get platforms(): PlatformGraph {
    return this.sideView.platformsOn(this.outlook.ground, this.kind);
  }

  /** The links of the level as it was loaded, with every door open. */
  get loaded(): PlatformGraph {
    return this.sideView.platformsOf(this.kind) as PlatformGraph;
  }

  /** Whether a plan that it made earlier is still of these links. */
  get isCurrent(): boolean {
    return this.key === this.keyOf(this.outlook);
  }

  /** Holds the links as they now are, and says whether they are new to it. */
  take(): boolean {
    this.held = null;
    this.held = this.outlook;
    const before = this.key;
    this.key = this.keyOf(this.held);
    return this.key !== before;
  }

  release(): void {
    this.held = null;
  }

  isWall(door: Thing | undefined): boolean {
    return door !== undefined && this.outlook.doors.includes(door);
  }

  /** The door that alone keeps it from a place. */
  doorOnWay(body: Box, place: Point): Thing | undefined {
    const { doors } = this.outlook;
    return doors.length > 0
      ? doorOnWay(this.sideView.platformsOn(this.edited, this.kind), doors, body, place)
      : undefined;
  }

  private get kind(): Kind {
    const { self, runtime } = this.character;
    return runtime.world.kindOf(self);
  }

  private get edited(): Ground {
    return this.sideView.grounds.edited(this.character.space.graph);
  }

  private get outlook(): Outlook {
    if (this.held) return this.held;
    const doors = doorsBarring(this.character);
    return { ground: this.sideView.grounds.walled(this.edited, doors), doors };
  }

  /** A save that was made before levels had outlines names no ground, and its plans are of whole cells. */
  private keyOf({ ground: { key, level } }: Outlook): string {
    return key || (level.shaped || level.formerly ? 'as drawn' : '');
  }
}
