import { Box3, Group, Matrix4, Vector3, type Camera } from 'three';
import {
  BodyTrait,
  type Body,
  type Box,
  type Creature,
  type Platform,
  type Vec3,
} from '../../../wasm/core/index.js';
import { placeBody } from '../placement.js';
import type { WorldView } from '../world-view.js';
import { yawToRotation } from '../yaw.js';
import { Lines, type Pen } from './lines.js';
import { MissingChunks } from './missing.js';
import { PathLines } from './paths.js';

const pens = {
  body: { color: 0xffffff, width: 3, opacity: 0.9 },
  focus: { color: 0xffe14a, width: 4.5, opacity: 1, xray: true },
  block: { color: 0x4de3ff, width: 2.5, opacity: 0.7 },
  cylinder: { color: 0xc9a6ff, width: 3.5, opacity: 0.9 },
  pushedCylinder: { color: 0xff3fd4, width: 4.5, opacity: 1, xray: true },
  push: { color: 0xfff23a, width: 9, opacity: 1, xray: true },
  blocked: { color: 0xff2e3e, width: 6.5, opacity: 1, xray: true },
  floor: { color: 0xff6a5c, width: 3, opacity: 0.6 },
  aimed: { color: 0x10141c, width: 4, opacity: 0.7 },
  route: { color: 0x8dff7a, width: 3.5, opacity: 0.9 },
  ghost: { color: 0x7dfcff, width: 5, opacity: 0.95, xray: true },
} satisfies Record<string, Pen>;

/** Only the nearest bodies are outlined. Asking for a push costs a pass over all bodies, so a crowd gets fewer arrows. */
const mostBodies = 48;
const bodyReach = 40;
const pushVisits = 100_000;
/** A push arrow is as long as the way that the push covers in this time. */
const arrowSeconds = 0.7;
const blockReach = 1.5;
const neverPushing =
  BodyTrait.flyer | BodyTrait.lying | BodyTrait.noClip | BodyTrait.platform | BodyTrait.projectile;
const unitCube = [0, 0, 0, 1, 1, 1];

/** Shows why a body moved. Everything is off until its field is set. */
export class Overlays extends Group {
  /** Collision boxes of bodies and of the blocks around `focus`, and the routes of platforms. */
  boxes = false;
  /** Push cylinders, with an arrow for each push. */
  pushes = false;
  /** A cross on each side of a body that a block stopped in the last tick. */
  blockedAxes = false;
  missingChunks = false;
  focus: Body | undefined;
  /** It gets a ring round its feet. */
  picked: Body | undefined;
  aimedCell: Vec3 | undefined;
  ghost: Box | undefined;
  /** The creatures whose paths are drawn. */
  travellers: readonly Creature[] = [];
  /** The platform that has `aimedCell`, if the terrain does not. */
  aimedPlatform: Platform | undefined;
  /** Blocks that a tool has chosen. */
  selection: Box | undefined;

  readonly #view: WorldView;
  readonly #lines = new Lines();
  readonly #paths = new PathLines();
  readonly #missing = new MissingChunks();

  constructor(view: WorldView) {
    super();
    this.#view = view;
    this.add(this.#lines, this.#missing);
  }

  update(camera: Camera, alpha: number): void {
    const { world } = this.#view;
    const eye = camera.getWorldPosition(new Vector3());
    const focus = this.focus && !this.focus.removed ? this.focus : undefined;
    const centre = focus ? this.#view.drawnPosition(focus, alpha) : eye;
    this.#lines.begin(eye);
    if (this.boxes && focus) this.#drawBlocksAround(focus.box);
    if (this.boxes || this.pushes || this.blockedAxes) {
      this.#nearestBodies(centre, alpha).forEach(({ body, pushes }, rank) => {
        // From inside, a body's own lines would only cross the picture.
        if (this.#view.hidden.has(body.id)) return;
        const feet = this.#view.drawnPosition(body, alpha);
        const box = new Box3().copy(body.box as Box3).translate(feet.clone().sub(body.position));
        if (this.boxes) this.#lines.box(box, body === focus ? pens.focus : pens.body);
        if (this.boxes && body.kind === 'platform') this.#drawRoute(body);
        if (this.pushes && pushes) this.#drawPush(body, feet, rank * world.bodyCount < pushVisits);
        if (this.blockedAxes) this.#drawBlocked(body, box, body === focus);
      });
    }
    for (const body of new Set([...this.travellers, ...(focus?.kind === 'creature' ? [focus] : [])]))
      if (!body.removed) this.#paths.draw(this.#lines, body, this.#view.drawnPosition(body, alpha), world);
    if (this.picked && !this.picked.removed)
      this.#lines.circle(
        this.#view.drawnPosition(this.picked, alpha).add(new Vector3(0, 0.05, 0)),
        this.picked.width,
        pens.focus,
      );
    if (this.aimedCell && this.aimedPlatform) this.#drawCellOf(this.aimedPlatform, this.aimedCell, alpha);
    else if (this.aimedCell) this.#drawCell(this.aimedCell, pens.aimed, true);
    if (this.selection) this.#lines.box(this.selection, pens.focus);
    if (this.ghost) this.#lines.box(this.ghost, pens.ghost);
    this.#lines.commit();
    if (this.missingChunks) this.#missing.draw(world, eye, centre);
    this.#missing.commit();
  }

  override dispose(): void {
    this.removeFromParent();
    this.#lines.dispose();
    this.#missing.dispose();
    this.#missing.material.dispose();
  }

  #nearestBodies(centre: Vector3, alpha: number): { body: Body; pushes: boolean }[] {
    const { world } = this.#view;
    const near: { id: number; distance: number; pushes: boolean }[] = [];
    const trim = (): void => void near.sort((a, b) => a.distance - b.distance).splice(mostBodies);
    const feet = new Vector3();
    world.readArrays((bodies) => {
      let reach = bodyReach;
      for (let i = 0; i < bodies.count; i++) {
        const distance = placeBody(bodies, i, alpha, this.#view, feet).distanceTo(centre);
        if (distance > reach) continue;
        const pushes = !(bodies.traits[i] & neverPushing);
        if (near.push({ id: bodies.id[i], distance, pushes }) < 2 * mostBodies) continue;
        trim();
        reach = near[mostBodies - 1].distance;
      }
    });
    trim();
    return near.map(({ id, pushes }) => ({ body: world.body(id) as Body, pushes }));
  }

  /** At the height of its top, which is where a passenger goes. */
  #drawRoute({ route, height }: Platform): void {
    const points = route?.points.map(({ x, y, z }) => new Vector3(x, y + height, z)) ?? [];
    points.forEach((point, i) => this.#lines.line(point, points[(i + 1) % points.length], pens.route));
  }

  #drawPush(body: Body, feet: Vector3, withArrow: boolean): void {
    const push = new Vector3().copy(withArrow ? body.push : new Vector3());
    const pushed = push.lengthSq() > 1e-6;
    const pen = pushed ? pens.pushedCylinder : pens.cylinder;
    const radius = body.width / 2;
    const at = (height: number, out = new Vector3()): Vector3 =>
      out
        .clone()
        .add(feet)
        .setY(feet.y + height);
    this.#lines.circle(at(0.01), radius, pen);
    this.#lines.circle(at(body.height), radius, pen);
    // The two edges of the cylinder's outline as the camera sees it.
    const { x, z } = feet.clone().sub(this.#lines.position);
    const edge = new Vector3(-z, 0, x).setLength(radius);
    for (const side of [edge, edge.clone().negate()])
      this.#lines.line(at(0, side), at(body.height, side), pen);
    if (pushed)
      this.#lines.arrow(
        at(body.height / 2, push.clone().setLength(radius)),
        push.multiplyScalar(arrowSeconds).clampLength(0.3, Infinity),
        pens.push,
      );
  }

  /** The floor stops nearly everything, so only the focus shows that. */
  #drawBlocked(body: Body, box: Box3, withFloor: boolean): void {
    const { blockedX, blockedY, blockedZ } = body.lastMove;
    for (const [axis, across, blocked] of [
      ['x', 'z', blockedX],
      ['y', 'x', blockedY],
      ['z', 'x', blockedZ],
    ] as const) {
      for (const side of blocked ? [-1, 1] : []) {
        const floor = axis === 'y' && side < 0;
        if (floor && !withFloor) continue;
        const probe = this.#view.world.moveBox(body.box, { x: 0, y: 0, z: 0, [axis]: side * 0.01 });
        if (!probe.blockedX && !probe.blockedY && !probe.blockedZ) continue;
        const { min, max } = box.clone();
        min[axis] = max[axis] = side < 0 ? box.min[axis] : box.max[axis];
        const pen = floor ? pens.floor : pens.blocked;
        this.#lines.box({ min, max }, pen);
        this.#lines.line(min, max, pen);
        this.#lines.line({ ...min, [across]: max[across] }, { ...max, [across]: min[across] }, pen);
      }
    }
  }

  #drawBlocksAround({ min, max }: Box): void {
    const from = new Vector3().copy(min).subScalar(blockReach).floor();
    from.y = Math.floor(min.y - 1);
    for (let y = from.y; y < max.y + 1; y++) {
      for (let z = from.z; z < max.z + blockReach; z++) {
        for (let x = from.x; x < max.x + blockReach; x++) this.#drawCell({ x, y, z }, pens.block, false);
      }
    }
  }

  #drawCellOf(platform: Platform, cell: Vec3, alpha: number): void {
    if (platform.removed || !platform.cellsVersion) return;
    const view = this.#view;
    const { size } = platform;
    const { boxes } = view.world.blocks[platform.getBlock(cell)];
    const toWorld = new Matrix4()
      .makeRotationY(yawToRotation(view.tracks.yawOf(platform, alpha)))
      .setPosition(view.drawnPosition(platform, alpha))
      .multiply(new Matrix4().makeTranslation(cell.x - size.x / 2, cell.y, cell.z - size.z / 2));
    for (const box of boxes.length ? boxes : [unitCube])
      this.#lines.box(
        { min: new Vector3().fromArray(box), max: new Vector3().fromArray(box, 3) },
        pens.aimed,
        toWorld,
      );
  }

  #drawCell(cell: Vec3, pen: Pen, evenWithoutBoxes: boolean): void {
    const { world } = this.#view;
    const id = world.getBlock(cell);
    if (!id) return;
    const { boxes } = world.blocks[id];
    for (const box of boxes.length === 0 && evenWithoutBoxes ? [unitCube] : boxes) {
      this.#lines.box(
        { min: new Vector3().fromArray(box).add(cell), max: new Vector3().fromArray(box, 3).add(cell) },
        pen,
      );
    }
  }
}
