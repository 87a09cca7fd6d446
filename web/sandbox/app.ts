import type { IconNode } from 'lucide';
import type { WebGLRenderer } from 'three';
import { isEdit } from '../../wasm/runtime/scene/format/actions.js';
import { hasStrayed, isReplay, openSession } from '../../wasm/runtime/scene/index.js';
import type { Action, Replay, Scene, Session } from '../../wasm/runtime/scene/index.js';
import type { CameraView } from '../stage/framing.js';
import type { Look } from '../stage/link.js';
import { AdaptiveResolution } from '../stage/resolution.js';
import type { PageSource } from '../stage/source.js';
import { Stage, type StageOptions, type Viewing } from '../stage/stage.js';
import { Emitter } from './events.js';
import { seekInBackground } from './seeking.js';
import { Keys } from './ui/keys.js';
import { createLayout, type Layout } from './ui/layout.js';
import { messageOf, Notices } from './ui/notices.js';
import { Panels } from './ui/panels.js';
import { clickWithSecondFinger } from './ui/second-finger.js';

export interface OpenOptions {
  readonly view?: CameraView;
  readonly look?: Look;
  /** Default: a replay opens paused, and a scene running. */
  readonly paused?: boolean;
  /** The moment of a replay to show. Default: its end. */
  readonly tick?: number;
  /** The id of the stored work that this continues. */
  readonly work?: string;
  /** It stands in for something that failed to open, so the warning about that stays. */
  readonly fallback?: boolean;
}

export interface MenuItem {
  readonly section: string;
  readonly label: string;
  readonly icon: IconNode;
  /** Only shown: add the shortcut to `keys`. */
  readonly key?: string;
  enabled?(): boolean;
  run(): void | Promise<void>;
}

interface AppEvents {
  /** The session is about to be replaced, unless a listener says to stay. */
  leave: [leaving: { stay(): void }];
  /** There is a new session. */
  open: [options: OpenOptions];
  /** The stage shows another source, a new session included. */
  source: [];
  /** An action was applied, or, with none given, undone or redone. */
  edit: [action?: Action];
  /** The work that is stored in the browser has changed. */
  stored: [];
  /** The session jumped to another tick. */
  seek: [];
  tick: [milliseconds: number];
  /** Before drawing. */
  frame: [];
  /** The user chose a body to look into. */
  inspect: [id: number];
  capture: [captured: boolean];
  action: Parameters<NonNullable<StageOptions['onAction']>>;
}

/** Enough to show a built-in scene whole at once, without freezing on a vast one. */
const settleMilliseconds = 400;

/** What the features share. Each of them is a function that takes this and adds itself. */
export class App extends Emitter<AppEvents> {
  readonly renderer: WebGLRenderer;
  readonly resolution = new AdaptiveResolution();
  readonly layout: Layout;
  readonly stage: Stage;
  readonly keys = new Keys();
  readonly notices = new Notices();
  readonly panels: Panels;
  readonly menu: MenuItem[] = [];
  /** Of the last frame, in milliseconds: JavaScript and wasm, the calls that draw, and the time since the one before. */
  readonly timing = { script: 0, draw: 0, interval: 0 };

  #session: Session;
  #opening: AbortController | undefined;
  #asLeft: Viewing | undefined;
  #lastFrame = 0;

  constructor(renderer: WebGLRenderer, session: Session) {
    super();
    this.renderer = renderer;
    this.#session = session;
    this.layout = createLayout(renderer.domElement);
    this.stage = new Stage(this.layout.game, session, {
      scope: this.layout.root,
      onTick: (milliseconds) => this.emit('tick', milliseconds),
      onKey: (event) => this.keys.handle(event),
      onDeed: (action) => this.apply(action),
      onAction: (...action) => this.emit('action', ...action),
      onCaptureChange: (captured) => this.emit('capture', captured),
    });
    this.panels = new Panels(this.keys, this.stage.input);
    this.on('capture', (captured) => captured && this.panels.closeMenus());
    this.layout.topRight.append(this.panels.toolbar);
    this.panels.element.append(this.notices.element);
    this.layout.root.append(this.panels.element);
    clickWithSecondFinger(this.layout.root);
    addEventListener('keydown', (event) => this.keys.handle(event));
  }

  /** The page's own scene and its recording. It waits while another source plays. */
  get session(): Session {
    return this.#session;
  }

  get source(): PageSource {
    return this.stage.source;
  }

  /** Assign `session` to come back to it as it was left. The source stays the caller's to dispose. */
  set source(source: PageSource) {
    if (this.local) this.#asLeft = this.stage.viewing;
    this.#show(source, source === this.#session ? this.#asLeft : {});
  }

  /** Like assigning `source`, for one that carries on from the present one: the view stays as it is. */
  resume(source: PageSource): void {
    this.#show(source, this.stage.viewing);
  }

  /** How the session is shown, or was when another source took its place. */
  get viewing(): Viewing {
    return (!this.local && this.#asLeft) || this.stage.viewing;
  }

  /** Whether the session is what plays. Undo and the timeline need that. */
  get local(): boolean {
    return this.source === this.#session;
  }

  /** Replaces the session, unless it throws or is cancelled. Says whether it did. */
  async open(content: Scene | Replay, options: OpenOptions = {}): Promise<boolean> {
    const session = openSession(content);
    const replay = isReplay(content) ? content : undefined;
    this.#opening?.abort();
    const { signal } = (this.#opening = new AbortController());
    let going = false;
    try {
      going = !replay || (await seekInBackground(session, replay.tick, this.notices, signal));
      if (going) this.emit('leave', { stay: () => (going = false) });
    } finally {
      if (!going) session.world.dispose();
    }
    if (!going) return false;
    const strayed = replay && hasStrayed(session.world, replay);
    if (options.tick !== undefined) session.seek(options.tick);
    // The new scene's script or recording gets its turn first.
    this.stage.input.release();
    const { world } = this.#session;
    this.#session = session;
    this.#show(session, { ...options, paused: options.paused ?? replay !== undefined });
    if (!options.fallback) this.notices.dismiss('opening');
    if (strayed) {
      const warning =
        'This replay does not end as it was recorded. It was edited, or made by another version.';
      this.notices.warn(warning, undefined, { topic: 'opening' });
    }
    this.emit('open', options);
    world.dispose();
    return true;
  }

  /** Applies an action to whatever plays, and shows the reason if it is refused. Playing leaves undo and redo alone. */
  apply(action: Action): boolean {
    try {
      if (!this.source.apply) throw new Error('This world cannot be edited.');
      if (!this.source.apply(action, { undoable: isEdit(action) })) return false;
    } catch (error) {
      this.notices.show(messageOf(error));
      return false;
    }
    this.emit('edit', action);
    return true;
  }

  /** Everything that happens once a frame. */
  frame(now: number): void {
    const { stage, timing } = this;
    const start = performance.now();
    timing.interval = now - this.#lastFrame;
    this.#lastFrame = now;
    this.resolution.record(timing.interval);
    try {
      stage.advance(now);
    } catch (error) {
      stage.paused = true;
      this.notices.warn('The simulation has stopped.', error);
    }
    this.emit('frame');
    const arranged = performance.now();
    stage.draw(this.renderer);
    timing.script = arranged - start;
    timing.draw = performance.now() - arranged;
  }

  #show(source: PageSource, viewing?: Partial<Viewing>): void {
    this.stage.source = source;
    this.stage.viewing = { paused: false, speed: 1, ...viewing };
    this.stage.settle(settleMilliseconds);
    this.emit('source');
  }
}
