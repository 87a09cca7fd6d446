// <voxstep-network>: the manual's figure of a client and its server. It is no part of the package.
import type { Player } from '../../wasm/core/index.js';
import { SceneHost } from '../../wasm/runtime/host/scene-host.js';
import type { Input, Scene } from '../../wasm/runtime/scene/index.js';
import { Autopilot } from '../../wasm/runtime/scene/simulation/autopilot.js';
import { VoxstepSandbox } from './element.js';
import { slider, toggle } from './fields.js';
import type { Run } from './run.js';
import { Plot } from '../ui/plot.js';
import { ClientSource } from '../network/client-source.js';
import { badConditions, badLine, conditionSliders, type Schedule } from '../network/line.js';
import { settingsFor, switches, type Settings } from '../network/settings.js';

const handshakeTicks = 2000;

/** Both ends on one simulated clock, which the client's steps drive: a figure that is paused stops as a whole. */
class Rehearsal extends ClientSource {
  autopilot: Autopilot | undefined;
  readonly host: SceneHost;
  readonly plot = new Plot({ label: 'Correction', unit: 'cm', color: '#e08a1e', leastSpan: 5 });
  readonly #clock: { now: number; events: { due: number; run(): void }[] };

  constructor(scene: Scene, settings: Settings) {
    const clock = { now: 0, events: [] as { due: number; run(): void }[] };
    const schedule: Schedule = (run, delay) =>
      void clock.events.push({ due: clock.now + Math.max(0, delay), run });
    const host = new SceneHost(scene);
    const down = badLine(settings, (bytes: Uint8Array) => this.client.receive(bytes), schedule);
    const link = host.join(down, { role: 'owner' });
    super(badLine(settings, link.receive, schedule), settings);
    this.host = host;
    this.#clock = clock;
    const tick = (): void => {
      host.step();
      schedule(tick, this.#tickLength);
    };
    schedule(tick, this.#tickLength / 2);
    for (let left = handshakeTicks; left > 0 && !this.client.ready; left--) this.step();
    this.autopilot = new Autopilot(scene, this.player as Player);
  }

  override step(input?: Input): void {
    const { autopilot, player } = this;
    if (input) autopilot?.stop();
    const pilot = autopilot?.running ? autopilot : undefined;
    const to = pilot?.beginning?.teleport;
    if (to && player) this.apply({ type: 'teleport', id: player.id, to });
    this.#wait(this.#tickLength / this.pace);
    super.step(input ?? pilot?.controls());
    pilot?.advance();
    this.plot.push(100 * this.correction);
    this.plot.draw();
  }

  get #tickLength(): number {
    return 1000 * this.host.simulation.world.rules.tickDuration;
  }

  #wait(milliseconds: number): void {
    const clock = this.#clock;
    const end = clock.now + milliseconds;
    while (clock.events.sort((a, b) => a.due - b.due)[0].due <= end) {
      const [{ due, run }] = clock.events.splice(0, 1);
      clock.now = due;
      run();
    }
    clock.now = end;
  }
}

function fitPlot({ element }: Plot): HTMLElement {
  const [caption, canvas] = element.children as unknown as HTMLElement[];
  element.style.cssText = 'grid-column: 1 / -1; font-size: 12.5px; font-variant-numeric: tabular-nums';
  caption.style.cssText =
    'display: grid; grid-template-columns: auto 1fr auto; gap: 8px; align-items: baseline';
  canvas.style.cssText = 'position: static; display: block; height: 44px';
  return element;
}

class NetworkDemo extends VoxstepSandbox {
  readonly #settings = settingsFor(badConditions);

  protected override start(scene: Scene): Run {
    const settings = this.#settings;
    const source = new Rehearsal(scene, settings);
    return {
      source,
      panel: [
        ...conditionSliders.map(([name, scale]) =>
          slider(scale, settings[name], (value) => (settings[name] = value)),
        ),
        ...switches.map(([name, label]) => toggle(label, settings[name], (on) => (settings[name] = on))),
        fitPlot(source.plot),
      ],
      apply: (action) => source.apply(action),
      dispose() {
        source.client.dispose();
        source.host.simulation.world.dispose();
      },
    };
  }
}

if (!customElements.get('voxstep-network')) customElements.define('voxstep-network', NetworkDemo);
