import { Vector3 } from 'three';
import { Physics, type Controls, type Player, type World } from '../../wasm/core/index.js';
import { ridersIn } from '../../wasm/core/internals.js';
import { refusalOfType } from '../../wasm/runtime/host/guest-rules.js';
import { decodeNote, figureInTag, typeInTag, type Greeting } from '../../wasm/runtime/host/notes.js';
import { Predictor } from '../../wasm/runtime/net/index.js';
import { blockLooks, usableBlocks } from '../../wasm/runtime/scene/index.js';
import type { Action, FigureName, Input, SceneCreature } from '../../wasm/runtime/scene/index.js';
import { steerShip } from '../../wasm/runtime/scene/simulation/helm.js';
import type { PageSource } from '../stage/source.js';
import type { WorldView } from '../three/index.js';
import type { Overlays } from '../three/overlays/overlays.js';
import { EditLedger } from './edit-ledger.js';
import { InputDelay } from './input-delay.js';
import { editPredictor } from './predicted-edits.js';
import { predictionOf, type Settings } from './settings.js';

/** Per second: the ghost glides after the states, which come in jerks. */
const ghostRate = 20;
/** Metres. A player who is moved further at once has come back from a fall. */
const respawnDistance = 16;

/** As the host does before each tick. */
function steerShips(world: World): void {
  for (const body of ridersIn(world)) if (body.kind === 'player') steerShip(body);
}

export interface SourceOptions {
  /** On a server that others share. */
  readonly isGuest?: boolean;
  /** What the player holds until it is steered, such as the flight that a dropped connection left it in. */
  readonly standing?: Controls;
  onRefusal?(reason: string): void;
  onClose?(reason: string): void;
}

/** A predicting client as something that a stage can draw and steer, once `client.ready`. */
export class ClientSource implements PageSource {
  readonly client: Predictor;
  scene: Greeting['scene'] = {};
  signs: Greeting['signs'] = [];
  spawn: Greeting['spawn'] | undefined;
  lookOf = blockLooks();
  isUsable = usableBlocks();
  pitch: number | undefined;
  run: Greeting['run'] | undefined;
  saves = false;
  savingFails = false;
  freestMode: Greeting['freestMode'] = 'noClip';
  /** Metres by which the last step put a wrong prediction right. A teleport is none. */
  correction = 0;
  readonly ledger = new EditLedger();
  readonly inputDelay = new InputDelay();
  readonly #settings: Settings;
  readonly #options: SourceOptions;
  #predictEdit: ((action: Action) => void) | undefined;
  /** Until the step that takes the server's answer, which brings the jump. */
  #expectsTeleport = false;
  #ghost: Vector3 | undefined;

  constructor(
    send: (bytes: Uint8Array<ArrayBuffer>) => void,
    settings: Settings,
    options: SourceOptions = {},
  ) {
    this.#settings = settings;
    this.#options = options;
    const onMessage = (bytes: Uint8Array): void => {
      const { greeting, refusal, progress, savingFails = this.savingFails } = decodeNote(bytes);
      if (greeting) this.#greet(greeting);
      if (refusal) options.onRefusal?.(refusal);
      if (progress) this.ledger.noteProgress(progress);
      this.savingFails = savingFails;
    };
    this.client = new Predictor(send, { onMessage, onClose: options.onClose });
  }

  get world(): World {
    if (!this.client.world) throw new Error('The server has not sent its world yet.');
    return this.client.world;
  }

  get player(): Player | undefined {
    return this.client.player;
  }

  get events(): World['events'] {
    return this.client.events;
  }

  get pace(): number {
    return this.client.pace;
  }

  /** The controls of a player whom nobody steers. */
  get standing(): Controls {
    const { player } = this;
    if (player) return { yaw: player.yaw, flying: player.flying };
    return this.#options.standing ?? { yaw: this.scene.player?.yaw };
  }

  /** A body without a tag is one that the server has yet to send, and only arrows are predicted. */
  readonly figureOf = (id: number): FigureName => {
    const tag = this.client.tagOf(id);
    return tag === undefined ? 'arrow' : figureInTag(tag);
  };

  readonly entryOf = (id: number): SceneCreature | undefined => {
    const type = typeInTag(this.client.tagOf(id) ?? 0);
    const at = this.world.body(id)?.position;
    return type && at && { type, at: [at.x, at.y, at.z] };
  };

  step(input?: Input): void {
    const { pitch = this.pitch, ...controls } = input ?? (this.standing as Input);
    this.pitch = pitch;
    this.client.predicts = predictionOf(this.#settings);
    const vehicle = this.player?.vehicle;
    if (vehicle || this.player?.aboard) this.client.predict(steerShips);
    this.client.step(controls);
    const { client, player } = this;
    if (!player) return;
    const { correction, lead } = client.stats;
    this.correction =
      this.#expectsTeleport || player.vehicle !== vehicle || correction > respawnDistance ? 0 : correction;
    this.#expectsTeleport = this.ledger.awaitsTeleport;
    const patience = lead + this.world.rules.tickRate / 2;
    this.inputDelay.record(controls, client.drawnPosition(player), patience);
  }

  refuses(type: Action['type']): string | undefined {
    return this.#options.isGuest ? refusalOfType(type, this.freestMode) : undefined;
  }

  /** The server's answer is the edit itself, or a refusal, which takes a predicted edit back. */
  apply(action: Action): boolean {
    const refusal = this.client.closed ? 'Not connected: that was not done.' : this.refuses(action.type);
    if (refusal) throw new Error(refusal);
    this.client.send(new TextEncoder().encode(JSON.stringify(action)));
    this.ledger.noteSent(action);
    this.#expectsTeleport ||= action.type === 'teleport';
    if (this.#settings.prediction) this.#predictEdit?.(action);
    return true;
  }

  decorate(view: WorldView, overlays: Overlays, alpha: number, seconds: number): void {
    const { client, world, player } = this;
    view.positions.clear();
    for (const body of world.bodies) view.positions.set(body.id, client.drawnPosition(body, alpha));
    const place = this.#settings.ghost ? client.serverPosition : undefined;
    this.#ghost =
      place && (this.#ghost ?? new Vector3().copy(place)).lerp(place, 1 - Math.exp(-ghostRate * seconds));
    overlays.ghost = player && this.#ghost && Physics.boxAt(this.#ghost, player.width, player.height);
  }

  #greet(greeting: Greeting): void {
    const { scene } = greeting;
    Object.assign(this, greeting, { lookOf: blockLooks(scene), isUsable: usableBlocks(scene) });
    this.#predictEdit = editPredictor(this.client, scene);
  }
}
