import type { Point } from 'gumption/core';
import type { Projection } from 'gumption/stage';
import { type Box3, OrthographicCamera, Ray, Vector3 } from 'three';

type Size = Pick<Projection, 'width' | 'height'>;

/** In radians above the horizon. */
const PITCH = { least: 0.15, usual: 0.95, most: Math.PI / 2 - 0.001 };
/** In pixels to a metre. */
const SCALE = { fitted: 48, followed: 26, largest: 400 };
const MARGIN = 12;

/** The cast's z is up, and three's y is. */
export const toThree = ({ x, y, z = 0 }: Point): Vector3 => new Vector3(x, z, y);

/** Circles a 3D level, with no perspective, so that a metre is the same length everywhere on the stage. */
export class OrbitCamera implements Projection {
  width = 1;
  height = 1;
  private yaw = 0.35;
  private pitch = PITCH.usual;
  /** The place in the middle, and the pixels in a metre. Null while the whole level is fitted. */
  private pose: { target: Vector3; scale: number } | null = null;
  private view = { target: new Vector3(), scale: 1, right: new Vector3(), up: new Vector3(), back: new Vector3() };
  private bounds: Box3;

  constructor(bounds: Box3) {
    this.bounds = bounds;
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

  show(bounds: Box3, { width, height }: Size): void {
    Object.assign(this, { bounds, width, height });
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
    const scale = Math.max(this.fitted / 2, Math.min(SCALE.largest, this.view.scale * factor));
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
    this.move({ target: toThree(place), scale: this.pose?.scale ?? Math.max(SCALE.followed, this.fitted * 1.25) });
  }

  /** From the middle to beyond the furthest corner of the level. */
  private get depth(): number {
    const { bounds } = this;
    return bounds.min.distanceTo(bounds.max) + bounds.distanceToPoint(this.view.target) + 10;
  }

  private get fitted(): number {
    const size = this.bounds.getSize(new Vector3());
    const spanAlong = ({ x, y, z }: Vector3): number => size.dot({ x: Math.abs(x), y: Math.abs(y), z: Math.abs(z) });
    const [across, high] = [this.width - 2 * MARGIN, this.height - 2 * MARGIN];
    return Math.max(0.01, Math.min(SCALE.fitted, across / spanAlong(this.view.right), high / spanAlong(this.view.up)));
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
    Object.assign(this.view, this.pose ?? { target: this.bounds.getCenter(new Vector3()), scale: this.fitted });
  }
}
