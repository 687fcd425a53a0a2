import type Phaser from 'phaser';

/** `Phaser.Scenes.SHUTDOWN`. Only `DESTROYED` comes after it. */
const SHUTDOWN = 8;

/** One run of a scene, from now until it stops. A scene that restarts is the same object, and keeps its listeners. */
export class SceneRun {
  private readonly scene: Phaser.Scene;
  private readonly undo: (() => void)[] = [];
  private isOver: boolean;

  constructor(scene: Phaser.Scene) {
    this.scene = scene;
    this.isOver = scene.sys.settings.status >= SHUTDOWN;
    const end = (): void => {
      this.isOver = true;
      for (const undo of this.undo.splice(0)) undo();
    };
    for (const event of this.isOver ? [] : ['shutdown', 'destroy']) this.on(scene.sys.events, event, end);
  }

  throwIfOver(): void {
    if (this.isOver)
      throw Object.assign(new Error('The scene stopped before its cast had loaded.'), { name: 'AbortError' });
  }

  /** Calls back with the seconds of each step of the physics, or of each frame where no physics steps. */
  onStep(step: (seconds: number) => void): void {
    const { physics, matter, sys } = this.scene as Partial<Phaser.Scene> & Pick<Phaser.Scene, 'sys'>;
    const arcade = physics?.world;
    if (matter?.world && !arcade) {
      const { timing } = matter.world.engine;
      let before = timing.timestamp;
      return this.on(matter.world, 'afterupdate', () => {
        const seconds = (timing.timestamp - before) / 1000;
        before = timing.timestamp;
        step(seconds);
      });
    }
    if (arcade) this.on(arcade, 'worldstep', step);
    this.on(sys.events, 'update', (_time: number, milliseconds: number) => {
      // Arcade does not step while it has no dynamic body.
      if (!arcade || (arcade.bodies.size === 0 && !arcade.isPaused))
        step(milliseconds / 1000 / (arcade?.timeScale ?? 1));
    });
  }

  private on(emitter: Phaser.Events.EventEmitter, event: string, listener: (...values: number[]) => void): void {
    emitter.on(event, listener);
    this.undo.push(() => emitter.off(event, listener));
  }
}
