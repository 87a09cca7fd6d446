import { MathUtils, PerspectiveCamera, Scene, Vector3, type WebGLRenderer } from 'three';
import type { Body, Controls } from '../../wasm/core/index.js';
import type { Action } from '../../wasm/runtime/scene/index.js';
import { CameraRig, PlayerInput, Sky, TickClock, WorldView } from '../three/index.js';
import type { ScreenPoint } from '../three/input/intent.js';
import { Overlays } from '../three/overlays/overlays.js';
import { aimAt, blockHit, blockIn, cellsAhead, type Aimed } from './aim.js';
import { arrowSpeed, shotAlong } from './bow.js';
import { fieldOfView, openingView, type CameraView } from './framing.js';
import type { Look } from './link.js';
import { hasSeat, vehicleAtHand } from './riding.js';
import type { Source } from './source.js';

const fewBodies = 1000;
const framesBetweenLists = 20;

type InputOptions = NonNullable<ConstructorParameters<typeof PlayerInput>[1]>;

export interface StageOptions extends Omit<InputOptions, 'onUse'> {
  /** The player opens a door, gets on or off, or shoots. */
  onDeed?: (action: Action) => void;
  /** For a picture without a crosshair, in which the player acts on what is ahead. */
  unaimed?: boolean;
  /** After each tick, with the milliseconds it took. */
  onTick?: (milliseconds: number) => void;
}

/** How a source is being watched. */
export interface Viewing {
  readonly paused: boolean;
  readonly speed: number;
  readonly view: CameraView;
  readonly look: Look;
}

const dioramaViewDistance = 256;
const defaultTerrainRadius = 6;
/** Per second: how quickly the view turns after a script or a recording. */
const followRate = 9;
/** In degrees: a camera that follows from behind looks down by about this much. */
export const trailingDip = 15;

const isPressed = ({ forward, strafe, jump, sneak, usingItem, crawl }: Controls): boolean =>
  Boolean(forward || strafe || jump || sneak || usingItem || crawl);

function viewDistanceOf({ terrain }: Source['scene']): number {
  return terrain ? 16 * (terrain.radius ?? defaultTerrainRadius) - 10 : dioramaViewDistance;
}

/** Joins a source to its picture, camera, controls and clock. It owns no renderer and no animation loop. */
export class Stage {
  readonly camera = new PerspectiveCamera(70, 1, 0.05, 1000);
  readonly clock = new TickClock();
  readonly input: PlayerInput;
  readonly view: WorldView;
  readonly overlays: Overlays;
  readonly rig: CameraRig;
  /** `fixed` needs a scene with a camera of its own, and is `third` otherwise. */
  cameraView: CameraView = 'third';
  /** 1 is real time. */
  speed = 1;
  #frames = 0;

  readonly #graph = new Scene();
  readonly #sky = new Sky(this.#graph);
  readonly #onTick: StageOptions['onTick'];
  readonly #onDeed: StageOptions['onDeed'];
  readonly #unaimed: boolean;
  #source: Source;
  /** For how long the bow has been drawn. */
  #drawnSeconds = 0;
  /** Whether the view turns with a player whom a script or a recording steers. */
  #following = true;

  /** `element` is the positioned container of the canvas. The source stays the caller's to dispose. */
  constructor(
    element: HTMLElement,
    source: Source,
    { onTick, onDeed, unaimed = false, ...options }: StageOptions = {},
  ) {
    this.#source = source;
    this.#onTick = onTick;
    this.#onDeed = onDeed;
    this.#unaimed = unaimed;
    this.view = new WorldView(source.world, {
      looks: (name) => this.#source.lookOf(name),
      figures: (id) => this.#source.figureOf(id),
    });
    this.overlays = new Overlays(this.view);
    this.overlays.missingChunks = true;
    this.rig = new CameraRig(this.camera, this.view);
    this.#graph.add(this.view, this.overlays);
    this.input = new PlayerInput(element, {
      ...options,
      crawl: true,
      onUse: (at, secondary) => {
        const deed = this.#deedAt(at, secondary);
        if (deed) onDeed?.(deed);
        return deed !== undefined;
      },
      onCaptureChange: (captured) => {
        if (captured) this.#takeOver();
        options.onCaptureChange?.(captured);
      },
      onAction: (action, at) => {
        if (action === 'camera') this.nextCameraView();
        options.onAction?.(action, at);
      },
    });
    this.#frameSource();
  }

  get source(): Source {
    return this.#source;
  }

  set source(source: Source) {
    this.#source = source;
    this.view.world = source.world;
    this.view.offsets.clear();
    this.view.positions.clear();
    this.view.refreshLooks();
    this.#frames = 0;
    this.overlays.picked = this.overlays.focus = this.overlays.aimedCell = this.overlays.ghost = undefined;
    this.#frameSource();
  }

  get paused(): boolean {
    return this.clock.paused;
  }

  set paused(paused: boolean) {
    this.clock.paused = paused;
  }

  get viewing(): Viewing {
    const { yaw, pitch } = this.input;
    return { paused: this.paused, speed: this.speed, view: this.cameraView, look: { yaw, pitch } };
  }

  /** What is left out stays as it is. A `look` holds until the next tick. */
  set viewing({ paused = this.paused, speed = this.speed, view = this.cameraView, look }: Partial<Viewing>) {
    Object.assign(this, { paused, speed, cameraView: view });
    if (!look) return;
    Object.assign(this.input, look);
    this.#following = false;
  }

  nextCameraView(): void {
    const views: CameraView[] = ['first', 'third'];
    if (this.#source.scene.camera?.at) views.push('fixed');
    this.cameraView = views[(views.indexOf(this.cameraView) + 1) % views.length];
  }

  /** What lies under the crosshair, or under a point of the picture. */
  aim(at?: ScreenPoint, isFar?: boolean): Aimed {
    return aimAt(this.#source, this.rig, at, isFar);
  }

  /** Shoots an arrow at what lies under the crosshair, or under a point of the picture. */
  shoot(at?: ScreenPoint, speed?: number): void {
    const { world, player } = this.#source;
    if (!player) return;
    const { yaw, pitch } = this.input;
    const look =
      this.cameraView === 'fixed' || (this.#unaimed && this.cameraView === 'third')
        ? { yaw, pitch: Math.min(90, pitch + trailingDip) }
        : shotAlong(world, player, at ? this.rig.aimThrough(at.x, at.y) : this.rig.aim);
    this.#onDeed?.({ type: 'shoot', id: player.id, ...look, speed });
  }

  /** What the use button would do now. */
  get deedAtHand(): Action | undefined {
    return this.#deedAt(undefined, false);
  }

  /** Looks where the player looks, at once. Call it after a jump in time or place. */
  snap(): void {
    this.#follow(1);
    this.rig.snap();
  }

  /** One tick, paused or not. */
  step(): void {
    const { input } = this;
    const { player, world, lastTick = 0 } = this.#source;
    const start = performance.now();
    const controls = input.captured && player ? input.controls(player) : undefined;
    // Any input drops the rest of a recording, edits included, so it takes more than having control.
    const steers = controls && (world.tick >= lastTick || isPressed(controls));
    this.#following = !steers;
    if (this.#drawnSeconds > 0 && controls?.usingItem === false)
      this.shoot(undefined, arrowSpeed(this.#drawnSeconds));
    this.#drawnSeconds = controls?.usingItem ? this.#drawnSeconds + world.rules.tickDuration : 0;
    this.#source.step(steers ? { ...controls, pitch: input.pitch } : undefined);
    this.#onTick?.(performance.now() - start);
  }

  /** Runs the ticks that are due at `now`, in milliseconds, and moves the camera and figures. */
  advance(now: number): void {
    const { clock } = this;
    clock.tickRate = this.#source.world.rules.tickRate;
    clock.speed = this.speed * (this.#source.pace ?? 1);
    const due = clock.advance(now);
    this.input.update(clock.seconds);
    for (let tick = 0; tick < due && !clock.paused; tick++) this.step();
    if (this.#following) this.#follow(1 - Math.exp(-followRate * clock.seconds));
    this.#arrange(clock.seconds);
  }

  /** Meshes chunks now, for a first frame or a still picture. What is left after the time given comes frame by frame. */
  settle(milliseconds = Infinity): void {
    const deadline = performance.now() + milliseconds;
    do this.#arrange(0);
    while (this.view.pendingChunks > 0 && performance.now() < deadline);
  }

  /** The shape of the picture, as width over height. */
  set aspect(aspect: number) {
    this.camera.aspect = aspect;
    this.#fitLens();
  }

  /** Draws into the renderer's present viewport. */
  draw(renderer: WebGLRenderer): void {
    renderer.render(this.#graph, this.camera);
  }

  dispose(): void {
    this.input.dispose();
    this.overlays.dispose();
    this.view.dispose();
    this.#sky.dispose();
  }

  #frameSource(): void {
    const { scene, signs } = this.#source;
    const { at, lookAt } = scene.camera ?? {};
    this.view.signs = signs;
    this.view.viewDistance = this.#sky.viewDistance = viewDistanceOf(scene);
    this.#sky.cloudsBelow = !scene.terrain;
    this.cameraView = openingView(scene.camera);
    if (at) this.rig.position = new Vector3(...at);
    this.rig.target = at && lookAt ? new Vector3(...lookAt) : undefined;
    this.clock.reset();
    this.#following = true;
    this.snap();
    if (this.input.captured) this.#takeOver();
  }

  /** A `secondary` action also builds, so it means only what it points at. */
  #deedAt(at: ScreenPoint | undefined, secondary: boolean): Action | undefined {
    const source = this.#source;
    const { world, player } = source;
    const { block, body } = this.aim(at);
    const mount = (vehicle?: Body): Action | undefined =>
      player && vehicle && { type: 'mount', id: player.id, vehicle: vehicle.id };
    if (body && !player?.vehicle && hasSeat(source, body)) return mount(body);
    const ship = block?.platform?.cellsVersion && !body ? block.platform : undefined;
    if (block && ship && source.isUsable?.(blockHit(world, block).name))
      return { type: 'use', at: [block.cell.x, block.cell.y, block.cell.z], on: ship.id };
    const cells = block && !body && !ship ? [block.cell] : [];
    if (this.#unaimed) cells.push(...cellsAhead(source, this.input.yaw));
    const door = cells.find((cell) => source.isUsable?.(blockIn(world, cell).name));
    if (door) return { type: 'use', at: [door.x, door.y, door.z] };
    if (secondary) return undefined;
    return player?.vehicle ? { type: 'dismount', id: player.id } : mount(vehicleAtHand(source));
  }

  #takeOver(): void {
    this.#following = false;
    if (this.cameraView === 'fixed') this.cameraView = 'third';
  }

  #follow(share: number): void {
    const { player, pitch, scene } = this.#source;
    const { input } = this;
    if (!player) return;
    input.yaw += share * (MathUtils.euclideanModulo(player.yaw - input.yaw + 180, 360) - 180);
    input.pitch = MathUtils.lerp(input.pitch, pitch ?? scene.player?.pitch ?? 0, share);
  }

  #fitLens(): void {
    this.camera.fov = fieldOfView(this.cameraView, this.#source.scene.camera, this.camera.aspect);
    this.camera.updateProjectionMatrix();
  }

  /** A crowd is looked through only now and then. */
  #listTravellers(): void {
    const { world, entryOf } = this.#source;
    if (world.bodyCount > fewBodies && this.#frames++ % framesBetweenLists) return;
    const ids = world.readArrays(({ id }) => id.filter((one) => entryOf?.(one)?.showsPath));
    this.overlays.travellers = Array.from(ids, (id) => world.body(id)).filter(
      (body) => body?.kind === 'creature',
    );
  }

  #arrange(seconds: number): void {
    const { view, overlays, camera } = this;
    const source = this.#source;
    const { alpha } = this.clock;
    if (view.world !== source.world) view.world = source.world;
    if (this.cameraView === 'fixed' && !source.scene.camera?.at) this.cameraView = 'third';
    this.rig.mode = this.cameraView;
    this.#fitLens();
    this.#listTravellers();
    source.decorate?.(view, overlays, alpha, seconds);
    this.rig.update(source.player, this.input, alpha, seconds);
    view.update(camera, alpha);
    this.#sky.update(view, camera);
    overlays.update(camera, alpha);
  }
}
