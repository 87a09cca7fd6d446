import { integer } from '../../wasm/core/arguments.js';
import { init, type Player, type World } from '../../wasm/core/index.js';
import type { Scene } from '../../wasm/runtime/scene/index.js';
import { attributeNames, Attributes } from './attributes.js';
import { Chrome } from './chrome.js';
import { loadContent, sceneAttributes, type Content } from './content.js';
import { defaults } from './defaults.js';
import { Demo } from './demo.js';
import { adoptCodeBlock, inlineScene, keepScriptType, pageParsed } from './inline-scene.js';
import { openInSandbox } from './open.js';
import { Promised } from './promised.js';
import { startRun, type Run } from './run.js';
import { readSettings } from './settings.js';
import { sizeAttributes } from './size.js';
import { sliders } from './sliders.js';
import { warningsFor } from './warnings.js';

export interface VoxstepSandboxEventMap extends HTMLElementEventMap {
  ready: Event;
  tick: CustomEvent<{ tick: number }>;
  error: ErrorEvent;
}

type Listen = {
  <Type extends keyof VoxstepSandboxEventMap>(
    type: Type,
    listener: (this: VoxstepSandbox, event: VoxstepSandboxEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
} & HTMLElement['addEventListener'];

/** `<voxstep-sandbox>`: a scene that plays by itself until the reader takes over. */
export class VoxstepSandbox extends Attributes {
  /** @internal */
  static readonly observedAttributes = attributeNames;
  declare addEventListener: Listen;
  declare removeEventListener: Listen;

  readonly #chrome = new Chrome(this);
  readonly #stillness = matchMedia('(prefers-reduced-motion: reduce)');
  readonly #sight = new IntersectionObserver((entries) => this.#see(entries.at(-1)?.isIntersecting === true));
  readonly #children = new MutationObserver(() => this.#childrenChanged());
  readonly #ready = new Promised();
  #inView = false;
  #failed = false;
  #loading: AbortController | undefined;
  #shown: { demo: Demo; content: Content } | undefined;
  #inline: string | undefined;
  /** What `play()`, `pause()` or the button asked for. It wins over `autoplay`. */
  #wanted: 'play' | 'pause' | undefined;

  constructor() {
    super();
    const { takeOver, pause, reset, open } = this.#chrome;
    takeOver.onclick = () => {
      const input = this.#shown?.demo.stage.input;
      if (input?.captured) input.release();
      else input?.capture();
    };
    pause.onclick = () => (this.paused ? this.play() : this.pause());
    reset.onclick = () => this.reset();
    open.onclick = () => void this.#open();
  }

  /** Settles once the element has been in view and its scene has loaded or failed. A new scene makes a new one. */
  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  /** There once the element is ready. A reset replaces it. */
  get world(): World | undefined {
    return this.#shown?.demo.run.source.world;
  }

  /** There once the element is ready. A reset replaces it. */
  get player(): Player | undefined {
    return this.#shown?.demo.run.source.player;
  }

  get paused(): boolean {
    if (this.#wanted) return this.#wanted === 'pause';
    return !this.#shown?.demo.urgent && (!this.autoplay || this.#stillness.matches);
  }

  /** Lets time run whenever the element is in view. */
  play(): void {
    this.#wanted = 'play';
    this.#applyPause();
  }

  pause(): void {
    this.#wanted = 'pause';
    this.#applyPause();
  }

  /** Runs ticks at once, paused or not, in view or not. */
  step(ticks = 1): void {
    integer(ticks, 'ticks', 0, Number.MAX_SAFE_INTEGER);
    if (!this.#shown) throw new Error('The element has no scene to step yet: await element.ready first');
    for (let tick = 0; tick < ticks; tick++) this.#shown?.demo.stage.step();
  }

  /** Starts the scene again, with its own constants. After an error, loads it again. */
  reset(): void {
    if (this.#failed) this.#reload();
    else this.#shown?.demo.reset();
  }

  /** @internal */
  connectedCallback(): void {
    this.adoptProperties();
    this.#sight.observe(this);
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
    this.#stillness.onchange = () => this.#applyPause();
    this.#childrenChanged();
    this.#describe();
    this.#applyPause();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#sight.disconnect();
    this.#children.disconnect();
    this.#stillness.onchange = null;
    this.#see(false);
    // An element that was only moved is back by then, and keeps its world.
    queueMicrotask(() => this.isConnected || this.#reload());
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (sizeAttributes.includes(name)) this.#chrome.fitSize();
    if (name === 'autoplay') this.#wanted = undefined;
    if (sceneAttributes.includes(name) || (this.#failed && !sizeAttributes.includes(name)))
      return this.#reload();
    this.#describe();
    this.#applyPause();
    this.#configure();
    if (this.#shown) this.#warn();
  }

  /** What the scene runs as. @internal */
  protected start(scene: Scene): Run {
    return startRun(scene);
  }

  #configure(): void {
    try {
      const settings = readSettings(this);
      if (this.#shown) this.#shown.demo.configure(settings);
      else this.#chrome.sliders.replaceChildren(...sliders(settings.sliders));
    } catch (error) {
      // Otherwise loading reports it.
      if (this.#shown) this.#fail(error);
    }
  }

  #childrenChanged(): void {
    const before = this.#inline;
    this.#inline = inlineScene(this);
    keepScriptType(this);
    if (sceneAttributes.some((name) => this.getAttribute(name))) return;
    // While the page is arriving, the parser may still be inside the block.
    void pageParsed().then(() => adoptCodeBlock(this));
    if (this.#inline !== before) this.#reload();
  }

  #see(inView: boolean): void {
    this.#inView = inView;
    if (this.#shown) this.#shown.demo.inView = inView;
    else if (!this.#failed && inView !== (this.#loading !== undefined)) this.#reload();
  }

  #unload(): void {
    const demo = this.#shown?.demo;
    this.#loading?.abort();
    this.#loading = this.#shown = undefined;
    this.#ready.renew();
    if (!demo) return;
    demo.inView = false;
    demo.stage.paused = true;
    // Not at once, since a listener may get here in the middle of the demo's tick.
    queueMicrotask(() => demo.dispose());
  }

  #reload(): void {
    this.#unload();
    this.#failed = false;
    this.#chrome.showPhase(this.#inView ? 'loading' : 'waiting');
    this.#configure();
    if (!this.#inView) return;
    const { signal } = (this.#loading = new AbortController());
    this.#load(signal).catch((error: unknown) => signal.aborted || this.#fail(error));
  }

  async #load(signal: AbortSignal): Promise<void> {
    const chrome = this.#chrome;
    // A task each, so that many elements do not hold the page up together.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    const onProgress = (share: number): void => void (signal.aborted || chrome.showPhase('loading', share));
    const [content] = await Promise.all([
      loadContent(this, { signal, onProgress, loadFormats: defaults.loadFormats }),
      init(defaults.wasm?.()),
    ]);
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    const demo = new Demo(
      {
        chrome,
        start: () => this.start(content.scene),
        onTick: () => this.dispatchEvent(new CustomEvent('tick', { detail: { tick: this.world?.tick } })),
        onCaptureChange: (captured) => {
          if (captured && this.#wanted === 'pause') this.#wanted = undefined;
          this.#applyPause();
        },
        fail: (error) => this.#fail(error),
      },
      readSettings(this),
    );
    this.#loading = undefined;
    this.#shown = { demo, content };
    demo.open();
    chrome.showPhase('ready');
    this.#describe();
    this.#applyPause();
    this.#warn();
    if (content.notice) chrome.note(content.notice);
    if (chrome.takeEarlyEnter()) demo.stage.input.capture();
    this.#ready.settle();
    this.dispatchEvent(new Event('ready'));
  }

  #fail(cause: unknown): void {
    const error = cause instanceof Error ? cause : new Error(String(cause));
    this.#unload();
    this.#failed = true;
    this.#chrome.showError(error.message, this.alt);
    this.#warn();
    this.#ready.settle(error);
    this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
  }

  #warn(): void {
    // Until the page has arrived, any element may look as if it had no end tag.
    void pageParsed().then(() =>
      this.#chrome.showWarnings(warningsFor(this, this.#shown?.demo.run, this.#shown?.content.scene)),
    );
  }

  #describe(): void {
    const { title, description } = this.#shown?.content.scene ?? {};
    this.#chrome.describe(this.alt || [title, description].filter(Boolean).join('. ') || 'A voxel scene');
  }

  #applyPause(): void {
    const { paused } = this;
    this.#chrome.showPaused(paused);
    if (this.#shown) this.#shown.demo.stage.paused = paused;
  }

  async #open(): Promise<void> {
    if (!this.#shown) return;
    const { content, demo } = this.#shown;
    const note = await openInSandbox(this, content, demo.tuned).catch((error: Error) => error.message);
    if (note) this.#chrome.note(note);
  }
}
