import { Frustum, Group, Matrix4, Vector3, type Camera, type Material, type Plane } from 'three';
import { BodyButton, BodyFlag, BodyTrait, type BodyArrays, type World } from '../../../wasm/core/index.js';
import { figureNames } from '../../../wasm/runtime/scene/looks.js';
import type { Ground } from '../blocks/chunk-meshes.js';
import { Instances, Transform } from '../instances.js';
import { movesAny, placeBody, type Placement } from '../placement.js';
import { flatQuads } from '../quad-geometry.js';
import { blobAttributes, modelAttributes, withoutSurface, type Shading } from '../shading.js';
import { sine } from '../sine.js';
import { aim, animate, buildOf, stepOn, type Beat } from './animate.js';
import { facesOf } from './faces.js';
import { modelGeometry, Skins } from './geometry.js';
import { models } from './models.js';
import { posturesOf, type Posture } from './postures.js';
import { Field, Roster, rowLength, type FigureLooks } from './roster.js';

/** What the loop over all bodies reads of each model, in objects of one shape, which keeps it fast. */
const builds = figureNames.map((name) => buildOf(models[name]));

/** Beyond these many metres a model loses its small parts, and its shadow. */
const detailDistance = 36;
const shadowDistance = 56;
/** A distant model changes its pose in one of this many frames. It moves and steps in all. */
const farFrames = 4;
/** Per second: how quickly a pose changes. */
const easeRate = 12;
/** A shadow fades out over this height. */
const shadowDrop = 4;
/** So many nearby bodies in the air look for the ground under them. The others use the last that they stood on. */
const groundProbes = 24;
/** In pixels: half the thickness of a thigh, and of a chest. */
const seatedHip = 2;
const proneChest = 3.5;
const down = { x: 0, y: -1, z: 0 };

const depthIn = ({ normal, constant }: Plane, x: number, y: number, z: number): number =>
  normal.x * x + normal.y * y + normal.z * z + constant;

/** Tests the four sides only: the near and far planes cut off next to nothing. */
function isInView(planes: readonly Plane[], x: number, y: number, z: number, radius: number): boolean {
  for (let side = 0; side < 4; side++) if (depthIn(planes[side], x, y, z) < -radius) return false;
  return true;
}

/** Every player and creature as an animated model with a shadow: a draw call for each kind in view, and one more in the distance. */
export class BodyModels extends Group {
  readonly roster: Roster;
  readonly #skins = new Skins();
  readonly #material: Material;
  readonly #shadowMaterial: Material;
  readonly #shading: Shading;
  readonly #ground: Ground;
  /** Two for each model: near and far. */
  readonly #meshes: (Instances | undefined)[] = builds.flatMap(() => [undefined, undefined]);
  readonly #shadows: Instances;
  readonly #frustum = new Frustum();
  readonly #matrix = new Matrix4();
  readonly #feet = new Vector3();
  readonly #model = new Transform();
  readonly #shadow = new Transform();
  /** Simulated seconds since the last frame. */
  #seconds = 0;
  #time = NaN;
  #frame = 0;
  #probesLeft = 0;
  #postures = new Map<number, Posture>();

  constructor(looks: FigureLooks, shading: Shading, ground: Ground) {
    super();
    this.#shading = shading;
    this.#ground = ground;
    this.#material = shading.models(this.#skins.texture);
    this.#shadowMaterial = shading.blobs();
    this.roster = new Roster(looks);
    const square = flatQuads([-1, 0, 1, 1, 0, 1, 1, 0, -1, -1, 0, -1]);
    this.#shadows = new Instances(square, this.#shadowMaterial, blobAttributes, withoutSurface);
    // Before water, which tints the shadows under it.
    this.#shadows.renderOrder = -1;
    this.add(this.#shadows);
  }

  update(world: World, camera: Camera, alpha: number, reach: number, placement: Placement): void {
    const { tickRate } = world.rules;
    const time = (world.tick + alpha) / tickRate;
    const passed = time - this.#time;
    this.#time = time;
    // After a jump in time, poses start afresh.
    const continuous = passed > -1.5 / tickRate && passed < 1;
    this.#frame += continuous ? 1 : 2;
    this.#seconds = continuous ? Math.max(0, passed) : 0;

    // Copies are placed relative to the camera, where floats are precise enough.
    this.position.setFromMatrixPosition(camera.matrixWorld);
    this.#matrix.copy(camera.matrixWorld).setPosition(0, 0, 0).invert().premultiply(camera.projectionMatrix);
    this.#frustum.setFromProjectionMatrix(this.#matrix);
    this.#probesLeft = groundProbes;
    world.readArrays((bodies) => {
      this.#postures = posturesOf(world, bodies);
      this.roster.match(bodies);
      this.#drawAll(world, bodies, alpha, reach, placement);
    });
    for (const mesh of this.children as Instances[]) mesh.commit();
  }

  override dispose(): void {
    for (const mesh of this.children as Instances[]) mesh.dispose();
    this.#shadowMaterial.dispose();
    this.#material.dispose();
    this.#skins.texture.dispose();
  }

  #drawAll(world: World, bodies: BodyArrays, alpha: number, reach: number, placement: Placement): void {
    const { rows } = this.roster;
    const { hidden } = placement;
    const { lit } = this.#shading;
    const { awaiting } = this.#ground;
    const { lyingPivot, tickRate } = world.rules;
    const seconds = this.#seconds;
    const beatOf = (span: number): Beat => ({ ease: 1 - Math.exp(-easeRate * span), tickRate });
    const [nearBeat, farBeat, snapBeat] = [beatOf(seconds), beatOf(seconds * farFrames), beatOf(Infinity)];
    const feet = this.#feet;
    const { count, traits, width, height, position, lastMove } = bodies;
    const { x: eyeX, y: eyeY, z: eyeZ } = this.position;
    const { planes } = this.#frustum;
    const postures = this.#postures.size > 0 ? this.#postures : undefined;
    const isPlain = !movesAny(placement);
    // Also out of sight: once one is stuck, nothing tells how it flew.
    for (const i of this.roster.flyers) aim(rows, i * rowLength, bodies, i);
    for (let i = 0, row = 0; i < count; i++, row += rowLength) {
      if (traits[i] & BodyTrait.platform) continue;
      if (!isPlain) placeBody(bodies, i, alpha, placement, feet);
      const x = (isPlain ? position[3 * i] - (1 - alpha) * lastMove[3 * i] : feet.x) - eyeX;
      const y = (isPlain ? position[3 * i + 1] - (1 - alpha) * lastMove[3 * i + 1] : feet.y) - eyeY;
      const z = (isPlain ? position[3 * i + 2] - (1 - alpha) * lastMove[3 * i + 2] : feet.z) - eyeZ;
      const radius = width[i] + height[i];
      const distance = Math.sqrt(x * x + y * y + z * z) - radius;
      // A body outside the picture may throw its shadow into it.
      const castsShadow = lit && distance < shadowDistance;
      if (distance > reach || !(castsShadow || isInView(planes, x, y, z, radius + 1))) continue;
      feet.x = x;
      feet.y = y;
      feet.z = z;
      if (awaiting && this.#ground.awaitsGround(feet.x + this.position.x, feet.z + this.position.z)) continue;
      if (hidden.size > 0 && hidden.has(bodies.id[i])) continue;

      const build = builds[rows[row + Field.model] | 0];
      const far = distance > detailDistance;
      const fresh = rows[row + Field.frame] !== this.#frame - 1;
      rows[row + Field.frame] = this.#frame;
      const posture = postures?.get(bodies.id[i]);
      if (!build.flies && (fresh || !far || (i + this.#frame) % farFrames === 0))
        animate(rows, row, bodies, i, build, posture, fresh ? snapBeat : far ? farBeat : nearBeat);
      stepOn(rows, row, seconds);
      this.#drawModel(bodies, i, far, lyingPivot, posture?.standingHeight ?? height[i]);
      if (lit || distance >= shadowDistance) continue;
      if (!(traits[i] & BodyTrait.lying) && posture?.stance !== 'seated')
        this.#drawShadow(world, bodies, i, distance);
    }
  }

  #drawModel(bodies: BodyArrays, i: number, far: boolean, lyingPivot: number, standingHeight: number): void {
    const { rows } = this.roster;
    const row = i * rowLength;
    const kind = rows[row + Field.model] | 0;
    const build = builds[kind];
    const level = far ? 1 : 0;
    const mesh = this.#meshes[kind * 2 + level] ?? this.#addMeshes(kind)[level];
    const at = mesh.next();
    const { data } = mesh;
    const traits = bodies.traits[i];
    const width = bodies.width[i];
    const lying = traits & BodyTrait.lying;
    // Animals lie down flat; only what stands upright, or is a plain box, goes over on its back.
    const onBack = lying && (build.upright || build.slides);
    const height = lying && !onBack ? width / 2 : standingHeight;
    const pixel = build.flies ? 1 / 16 : height / build.height;
    const waist = build.flies ? 0 : height * 0.6;
    const seated = rows[row + Field.seated];
    const prone = rows[row + Field.prone];
    const sunk = seated * (build.hip - seatedHip) * pixel + prone * (waist - proneChest * pixel);
    // On a slope a cart's box rests on its uphill edge, well above the rails.
    const settled = traits & BodyTrait.cart ? Math.abs(rows[row + Field.tilt]) * width * 0.25 : 0;
    const model = this.#model;
    model.x = this.#feet.x;
    model.y = this.#feet.y + (build.flies ? height / 2 : -sunk - settled);
    model.z = this.#feet.z;
    model.width = model.depth = build.flies ? pixel : width / build.width;
    model.height = pixel;
    model.rotation = rows[row + Field.rotation];
    model.tilt = onBack ? Math.PI / 2 : rows[row + Field.tilt];
    model.pivot = onBack ? lyingPivot : waist;
    mesh.place(model);
    data[at] = sine(rows[row + Field.phase]) * rows[row + Field.stride];
    data[at + 1] = rows[row + Field.arms];
    data[at + 2] = seated;
    data[at + 3] = prone;
    data[at + 4] = rows[row + Field.tint];
    data[at + 5] = lying ? -1 : (bodies.id[i] & 255) * 2.4;
    data[at + 6] = rows[row + Field.crouch];
    data[at + 7] = bodies.buttons[i] & BodyButton.usingItem ? 1 : 0;
  }

  #drawShadow(world: World, bodies: BodyArrays, i: number, distance: number): void {
    const { rows } = this.roster;
    const ground = i * rowLength + Field.ground;
    const feet = this.#feet;
    const y = feet.y + this.position.y;
    if (bodies.flags[i] & BodyFlag.onGround) {
      rows[ground] = Math.min(y, bodies.position[3 * i + 1]);
    } else if (distance < 16 && this.#probesLeft-- > 0) {
      const from = { x: bodies.position[3 * i], y: y + 0.01, z: bodies.position[3 * i + 2] };
      rows[ground] = world.raycast(from, down, shadowDrop)?.point.y ?? NaN;
    }
    const drop = y - rows[ground];
    if (!(drop > -0.02 && drop < shadowDrop)) return;
    const at = this.#shadows.next();
    const shadow = this.#shadow;
    shadow.x = feet.x;
    shadow.y = feet.y - drop + 0.01;
    shadow.z = feet.z;
    shadow.width = shadow.depth = bodies.width[i] * 0.8;
    this.#shadows.place(shadow);
    this.#shadows.data[at] = 0.36 * (1 - drop / shadowDrop) * Math.min(1, (shadowDistance - distance) / 16);
  }

  #addMeshes(kind: number): Instances[] {
    const model = models[figureNames[kind]];
    const faces = facesOf(model);
    return [faces, faces.filter((face) => !face.part.detail)].map((shown, far) => {
      const mesh = new Instances(
        modelGeometry(model, shown, this.#skins),
        this.#material,
        modelAttributes,
        this.#shading.prepare,
      );
      mesh.name = figureNames[kind];
      this.add(mesh);
      return (this.#meshes[kind * 2 + far] = mesh);
    });
  }
}
