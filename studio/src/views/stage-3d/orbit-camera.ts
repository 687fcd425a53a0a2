import type { Point } from 'gumption/core';
import type { Projection } from 'gumption/stage';
import { toThree } from 'gumption/three';
import { Box3, Matrix4, OrthographicCamera, Ray, Vector3 } from 'three';
import type { LevelModel } from './model.ts';

type Size = Pick<Projection, 'width' | 'height'>;
type Extent = Pick<LevelModel, 'bounds' | 'corners'>;

/** In radians above the horizon. */
const PITCH = { least: 0.15, usual: 0.95, most: Math.PI / 2 - 0.001 };
/** In pixels to a metre. */
const SCALE = { fitted: 48, followed: 26, largest: 400 };
/** In pixels. It leaves room for tokens, and for the view's buttons. */
const MARGIN = 36;

/** Circles a 3D level, with no perspective, so that a metre is the same length everywhere on the stage. */
export class OrbitCamera implements Projection {
  width = 1;
  height = 1;
  private yaw = 0.35;
  private pitch = PITCH.usual;
  /** The place in the middle, and the pixels in a metre. Null while the whole level is fitted. */
  private pose: { target: Vector3; scale: number } | null = null;
  private view = { target: new Vector3(), scale: 1, right: new Vector3(), up: new Vector3(), back: new Vector3() };
  private level: Extent;

  constructor(level: Extent) {
    this.level = level;
  }

  /** Changes whenever the picture would. */
  get key(): string {
    return [this.width, this.height, this.yaw, this.pitch, this.view.scale, ...this.view.target.toArray()].join();
  }

  get lens(): OrthographicCamera {
    const [{ target, scale, back }, depth] = [this.view, this.depth];
    const [across, high] = [this.width / 2 / scale, this.height / 2 / scale];
    const lens = new OrthographicCamera(-across, across, high, -high, 0, 2 * depth);
    lens.position.copy(target).addScaledVector(back, depth);
    lens.lookAt(target);
    return lens;
  }

  show(level: Extent, { width, height }: Size): void {
    Object.assign(this, { level, width, height });
    this.aim();
  }

  readonly project = ({ x, y, z = 0 }: Point): Point => {
    const { target, scale, right, up } = this.view;
    const [east, high, south] = [x - target.x, z - target.y, y - target.z];
    return {
      x: this.width / 2 + scale * (east * right.x + south * right.z),
      y: this.height / 2 - scale * (east * up.x + high * up.y + south * up.z),
    };
  };

  readonly scaleAt = (): number => this.view.scale;

  rayAt({ x, y }: Point): Ray {
    const { back } = this.view;
    const origin = this.shifted(x - this.width / 2, y - this.height / 2).addScaledVector(back, this.depth);
    return new Ray(origin, back.clone().negate());
  }

  fit(): void {
    this.move(null);
  }

  pan(across: number, down: number): void {
    this.move({ target: this.shifted(across, down), scale: this.view.scale });
  }

  /** What is at the pixel `about` stays there. */
  zoomBy(factor: number, about?: Point): void {
    const [across, down] = about ? [about.x - this.width / 2, about.y - this.height / 2] : [0, 0];
    const scale = Math.max(this.fitted.scale / 2, Math.min(SCALE.largest, this.view.scale * factor));
    this.move({ target: this.shifted(across, down), scale });
    this.pan(-across, -down);
  }

  /** In radians. */
  turn(round: number, over: number): void {
    this.yaw += round;
    this.pitch = Math.max(PITCH.least, Math.min(PITCH.most, this.pitch + over));
    this.aim();
  }

  follow(place: Point): void {
    this.move({
      target: toThree(place),
      scale: this.pose?.scale ?? Math.max(SCALE.followed, this.fitted.scale * 1.25),
    });
  }

  /** From the middle to beyond the furthest corner of the level. */
  private get depth(): number {
    const { bounds } = this.level;
    return bounds.min.distanceTo(bounds.max) + bounds.distanceToPoint(this.view.target) + 10;
  }

  private get fitted(): { target: Vector3; scale: number } {
    const { right, up, back } = this.view;
    const toWorld = new Matrix4().makeBasis(right, up, back);
    const toView = toWorld.clone().transpose();
    const seen = new Box3().setFromPoints(this.level.corners.map((corner) => corner.clone().applyMatrix4(toView)));
    const { x, y } = seen.getSize(new Vector3());
    const scale = Math.min(SCALE.fitted, (this.width - 2 * MARGIN) / x, (this.height - 2 * MARGIN) / y);
    return { target: seen.getCenter(new Vector3()).applyMatrix4(toWorld), scale: Math.max(0.01, scale) };
  }

  private shifted(across: number, down: number): Vector3 {
    const { target, scale, right, up } = this.view;
    return target
      .clone()
      .addScaledVector(right, across / scale)
      .addScaledVector(up, -down / scale);
  }

  private move(pose: OrbitCamera['pose']): void {
    this.pose = pose;
    this.aim();
  }

  private aim(): void {
    const { right, up, back } = this.view;
    back.setFromSphericalCoords(1, Math.PI / 2 - this.pitch, this.yaw);
    right.set(Math.cos(this.yaw), 0, -Math.sin(this.yaw));
    up.crossVectors(back, right);
    Object.assign(this.view, this.pose ?? this.fitted);
  }
}
