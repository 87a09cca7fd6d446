// A loaded scene in an element: its stage, its sliders, and what it shows over the picture.
import type { WebGLRenderer } from 'three';
import { setText } from '../ui/dom.js';
import { openingView } from '../stage/framing.js';
import { hasSeat } from '../stage/riding.js';
import { Stage, trailingDip } from '../stage/stage.js';
import type { Chrome, Usables } from './chrome.js';
import { join, leave, show, type Picture } from './painter.js';
import { readoutOf } from './readout.js';
import type { Run } from './run.js';
import type { Settings, SliderName } from './settings.js';
import { sliders, splitTuning, type Tuning } from './sliders.js';

/** What takes longer, such as terrain or a large import, appears over the next frames. */
const firstMeshingMilliseconds = 150;
/** After play, a loop waits this long to start again, since the reader may have left only to move a slider. */
const secondsBeforeLoopResumes = 3;

export interface DemoHost {
  readonly chrome: Chrome;
  start(): Run;
  onTick(): void;
  onCaptureChange(captured: boolean): void;
  fail(error: unknown): void;
}

export class Demo implements Picture {
  readonly canvas: HTMLCanvasElement;
  readonly fail: DemoHost['fail'];
  readonly stage: Stage;
  size = { width: 0, height: 0 };
  stale = true;
  run: Run;
  /** What the reader has set with the sliders. */
  tuned: Tuning = {};
  readonly #host: DemoHost;
  readonly #resizes: ResizeObserver;
  #settings: Settings;
  #crowdCount: number | undefined;
  /** Until the loop may start again, after play. */
  #secondsToWait = 0;
  #usables: Usables = {};
  #drawnState = '';

  constructor(host: DemoHost, settings: Settings) {
    const { picture, frame, canvas } = host.chrome;
    this.#host = host;
    this.#settings = settings;
    this.canvas = canvas;
    this.fail = host.fail;
    join(this);
    try {
      this.run = host.start();
    } catch (error) {
      leave(this);
      throw error;
    }
    this.stage = new Stage(picture, this.run.source, {
      scope: frame,
      onTick: () => this.#ticked(),
      onDeed: (action) => this.run.apply(action),
      unaimed: true,
      onCaptureChange: (captured) => {
        const { input, cameraView } = this.stage;
        if (!captured) this.#aimCamera();
        // From behind and level, the player would hide what lies ahead.
        else if (cameraView === 'third') input.pitch = Math.min(input.pitch, -trailingDip);
        this.#showControl();
        host.onCaptureChange(captured);
      },
    });
    this.#resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      if (contentRect.height > 0) this.stage.aspect = contentRect.width / contentRect.height;
      this.stale = true;
    });
    this.#resizes.observe(picture);
  }

  /** Apart from the constructor, so that there is something to dispose if it fails. */
  open(): void {
    this.configure(this.#settings);
    this.#begin();
    this.#showSliders();
    this.inView = true;
  }

  get still(): boolean {
    return this.stage.paused && !this.urgent;
  }

  get urgent(): boolean {
    return this.stage.input.captured;
  }

  set inView(inView: boolean) {
    if (!inView) this.stage.input.release();
    this.stage.clock.reset();
    show(this, inView);
  }

  configure(settings: Settings): void {
    const before = this.#settings;
    const { overlays } = this.stage;
    this.#settings = settings;
    this.stage.speed = settings.speed;
    overlays.boxes = settings.overlays.includes('boxes');
    overlays.pushes = settings.overlays.includes('pushes');
    overlays.blockedAxes = settings.overlays.includes('blocked');
    if (settings.camera !== before.camera) this.#aimCamera();
    if (`${settings.sliders}` !== `${before.sliders}`) this.#showSliders();
    this.stale = true;
  }

  reset(): void {
    this.tuned = {};
    this.#crowdCount = undefined;
    this.#restart();
    this.#showSliders();
  }

  advance(now: number): void {
    const { stage } = this;
    stage.overlays.focus = this.run.source.player;
    // The page's own code may change a paused world.
    const state = this.still ? this.#state() : '';
    if (state !== '' && state === this.#drawnState && !this.stale) {
      stage.clock.advance(now);
      // A gamepad can start play.
      return stage.input.update(0);
    }
    if (state !== '') stage.snap();
    this.#drawnState = stage.view.pendingChunks > 0 ? '' : state;
    this.stale = true;
    stage.advance(now);
    this.#showControl();
    this.#showText();
  }

  draw(renderer: WebGLRenderer): void {
    this.stage.draw(renderer);
  }

  dispose(): void {
    leave(this);
    this.#resizes.disconnect();
    this.stage.dispose();
    this.run.dispose();
  }

  /** A cheap digest of what is drawn. */
  #state(): string {
    const { world } = this.run.source;
    const places = world.withArrays(({ position }) =>
      position.reduce((sum, part, i) => sum + part * (1 + (i % 97)), 0),
    );
    return JSON.stringify([world.tick, world.blockRevision, world.bodyCount, world.rules, places]);
  }

  #ticked(): void {
    if (this.urgent) this.#secondsToWait = secondsBeforeLoopResumes;
    else this.#secondsToWait -= this.run.source.world.rules.tickDuration / this.#settings.speed;
    const loops = this.#settings.loop ?? this.run.loops;
    if (loops && this.run.ended && this.#secondsToWait <= 0) this.#restart();
    this.#host.onTick();
  }

  #restart(): void {
    const old = this.run;
    this.run = this.#host.start();
    this.#applyTuning();
    this.stage.source = this.run.source;
    old.dispose();
    this.#begin();
  }

  #begin(): void {
    const { source } = this.run;
    this.#usables = {
      doors: source.world.blocks.some(({ name }) => source.isUsable?.(name)),
      vehicles: source.world.bodies.some((body) => hasSeat(source, body)),
    };
    this.#secondsToWait = 0;
    this.#aimCamera();
    this.stage.settle(firstMeshingMilliseconds);
  }

  #aimCamera(): void {
    const view = this.#settings.camera ?? openingView(this.run.source.scene.camera);
    this.stage.cameraView = view === 'fixed' && this.urgent ? 'third' : view;
    this.stale = true;
  }

  #showControl(): void {
    this.#host.chrome.showControl(this.urgent ? this.stage.input.device : undefined, this.#usables);
  }

  #showText(): void {
    const { chrome } = this.#host;
    const { world, player } = this.run.source;
    const measured = player && this.#settings.overlays.includes('readout');
    setText(chrome.caption, this.run.caption ?? '');
    chrome.showReadout(measured ? readoutOf(player, world) : []);
  }

  #tune(name: SliderName, value: number): void {
    if (name === 'crowd') this.#crowdCount = value;
    else this.tuned[name] = value;
    if (this.#secondsToWait > 0) this.#secondsToWait = secondsBeforeLoopResumes;
    this.#applyTuning();
    this.stale = true;
  }

  #applyTuning(): void {
    const { scene, player } = this.run.source;
    const { rules, own } = splitTuning(this.tuned, scene);
    if (rules) this.run.apply({ type: 'setRules', rules });
    if (own && player) this.run.apply({ type: 'setBodyRules', id: player.id, rules: own });
    if (this.#crowdCount !== undefined) this.run.apply({ type: 'setCrowd', count: this.#crowdCount });
  }

  #showSliders(): void {
    const fields = sliders(this.#settings.sliders, this.run, (name, value) => this.#tune(name, value));
    this.#host.chrome.sliders.replaceChildren(...fields, ...(this.run.panel ?? []));
  }
}
