import * as argument from '../../../core/arguments.js';
import type { Action, RecordedAction } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { sceneLimits } from '../format/limits.js';
import type { Scene } from '../format/types.js';
import { perform } from '../simulation/actions.js';
import { PlayedScene, type Played } from '../simulation/load.js';
import { checkCapacity } from '../simulation/refusals.js';
import { lastOverloadedTick } from './effort.js';
import { controlsOf, recordInput, type Input } from './inputs.js';
import { Keyframes, type Keyframe } from './keyframes.js';
import { Recording } from './recording.js';
import { checkReplay, isReplay, type Replay } from './replay.js';
import { idIn, revived, withId, withoutOverruled } from './set-aside.js';
import { readStart, writeStart } from './start.js';
import { emptyStacks, stacksAfter } from './undo.js';

export interface SessionOptions {
  /** How far back the timeline reaches, in ticks. Default 6,000: five minutes. */
  readonly history?: number;
  /** Bytes of stored states. With many bodies they are kept further apart. Default 96 MiB. */
  readonly memory?: number;
}

/** A running scene that records what is done in it. `world` and `player` stay the same objects. */
export type Session = Played & Readonly<Omit<RecordedScene, keyof PlayedScene>>;

class RecordedScene extends PlayedScene {
  /** The timeline reaches from `firstTick` to here. `world.tick` is the moment shown. */
  lastTick: number;
  private stacks = emptyStacks;
  private readonly recording: Recording;
  private readonly keyframes: Keyframes;
  /** Whether the first keyframe came from a replay, and so may differ from the scene even at tick 0. */
  private readonly hasStart: boolean;

  constructor(scene: Scene, replay: Replay | undefined, history: number, memory: number) {
    super(scene, true, replay?.addedBlocks);
    this.hasStart = replay?.start !== undefined;
    try {
      if (replay?.start) this.restore(readStart(this, replay.start));
      this.lastTick = replay?.tick ?? 0;
      const length = this.lastTick - this.world.tick;
      if (length < 0 || length > sceneLimits.replayTicks) {
        throw new SceneError(`must lie at most ${sceneLimits.replayTicks} after the start`, ['tick']);
      }
      this.recording = new Recording(this.world, replay);
      this.keyframes = new Keyframes(this.capture(), history, memory);
      this.replayActions();
    } catch (error) {
      this.world.dispose();
      throw error;
    }
  }

  get firstTick(): number {
    return this.keyframes.firstTick;
  }

  /** Of the last input; before any, the scene's. */
  get pitch(): number {
    return this.recording.inputAt(this.world.tick - 1)?.[4] ?? this.scene.player?.pitch ?? 0;
  }

  get canUndo(): boolean {
    return this.stacks.undo.length > 0;
  }

  get canRedo(): boolean {
    return this.stacks.redo.length > 0;
  }

  /** How many edits lie after the moment shown. An input or an action now would set them aside. */
  get editsAhead(): number {
    return this.recording.editsAfter(this.world.tick);
  }

  /** How many edits are set aside. A replay keeps them. */
  get droppedEdits(): number {
    return this.recording.editsAside;
  }

  /** The time at a tick of the timeline. It runs on evenly when the tick rate changes. */
  readonly secondsAt = (tick: number): number => this.recording.secondsAt(argument.number(tick, 'tick'));

  /**
   * One tick. With an input, the script ends and so does any recording after this moment. Without one, the
   * recording plays on; past its end the script steers, or nobody does.
   */
  readonly step = (input?: Input): void => {
    const { tick } = this.world;
    const letsGo = !input && tick === this.lastTick && this.recording.inputAt(tick);
    const given = letsGo ? { yaw: this.player.yaw, pitch: this.pitch, flying: this.player.flying } : input;
    if (given) {
      const recorded = recordInput(tick, given);
      this.endHere();
      this.recording.addInput(recorded);
    }
    this.advance();
  };

  /** Goes to a tick of the timeline, simulating at most `maxTicks`. Call again until it answers true. */
  readonly seek = (tick: number, maxTicks = Infinity): boolean => {
    argument.number(tick, 'tick');
    argument.between(maxTicks, 'maxTicks', 0, Infinity);
    const { world } = this;
    const goal = Math.max(this.firstTick, Math.min(this.lastTick, Math.round(tick)));
    const frame = this.keyframes.at(goal);
    if (goal < world.tick || frame.tick > world.tick) {
      this.restore(frame);
      this.replayActions();
    }
    for (let ticks = 0; ticks < maxTicks && world.tick < goal; ticks++) this.advance();
    return world.tick === goal;
  };

  /**
   * Applies and records an action, and ends the recording there. Says whether it changed anything. With
   * `undoable: false` it leaves the steps of undo and redo as they are.
   */
  readonly apply = (action: Action, options?: { readonly undoable?: boolean }): boolean => {
    const undoable = options?.undoable ?? true;
    argument.flag(undoable, 'undoable');
    return this.act(this.check(action), undoable ? {} : { undoable }) !== undefined;
  };

  readonly undo = (): void => void this.act(this.stacks.undo.at(-1), { as: 'undo' });

  readonly redo = (): void => void this.act(this.stacks.redo.at(-1), { as: 'redo' });

  /** Makes those that are aside again, now, in the order in which they were first made. Each can be undone. */
  readonly restoreEdits = (): void => {
    if (!this.droppedEdits) return;
    this.endHere();
    const idsNow = new Map<number | undefined, number>();
    let refusal: unknown;
    for (const edit of withoutOverruled(this.recording.takeAside())) {
      const id = idIn(edit.action);
      const action = withId(edit.action, idsNow.get(id) ?? id);
      try {
        checkCapacity(this, action);
        const inverse = this.act(revived(action));
        if (id !== undefined && inverse?.type === 'remove') idsNow.set(id, inverse.id);
      } catch (error) {
        refusal ??= error;
        this.recording.addAction({ ...edit, tick: this.world.tick, action });
      }
    }
    if (refusal) throw refusal;
  };

  /** Up to the moment shown, with at least `history` ticks before it (default: the whole timeline). */
  readonly toReplay = (history = Infinity): Replay => {
    argument.between(history, 'history', 0, Infinity);
    const { tick } = this.world;
    let replay = this.replayFrom(this.keyframes.at(tick - history));
    // A reader would refuse a tick with too many actions, so the replay begins after it.
    for (let overloaded; (overloaded = lastOverloadedTick(replay)) !== undefined;) {
      const frame = this.keyframes.after(overloaded);
      replay = this.replayFrom(frame && frame.tick <= tick ? frame : undefined);
    }
    return replay;
  };

  /** Without a keyframe, it holds only the moment shown. */
  private replayFrom(frame: Keyframe | undefined): Replay {
    const { tick } = this.world;
    const { later } = this.blocks;
    const { inputs, actions } = this.recording.between(frame?.tick ?? tick, tick);
    const isFromScene = frame?.tick === 0 && !this.hasStart;
    return {
      replay: 2,
      tick,
      hash: this.world.hash(),
      scene: this.scene,
      ...(!isFromScene && { start: writeStart(this, frame ?? this.capture()) }),
      // A world cannot forget a block type, so its hash also covers those of edits that lie ahead or were dropped.
      ...(later.length > 0 && { addedBlocks: [...later] }),
      inputs,
      actions: frame ? actions : actions.filter(({ aside }) => aside),
    };
  }

  /** Gives the action's inverse, if it changed anything. */
  private act(action?: Action, how: Pick<RecordedAction, 'as' | 'undoable'> = {}): Action | undefined {
    if (!action) return undefined;
    const { tick, blockRevision } = this.world;
    const ending = this.ending();
    const recorded = { tick, action, ...how };
    const inverse = this.perform(recorded);
    // Even an edit that changes nothing may have loaded terrain, which a replay must load too.
    if (!inverse && !how.as && blockRevision === this.world.blockRevision) return undefined;
    this.stacks = stacksAfter(this.stacks, recorded, inverse);
    this.endHere(ending);
    this.recording.addAction(recorded);
    return inverse;
  }

  private perform(recorded: RecordedAction): Action | undefined {
    const inverse = perform(this, recorded.action);
    if (inverse?.type === 'remove') this.recording.births.set(recorded, inverse.id);
    return inverse;
  }

  /** Comes before an action, whose new bodies may get the ids of those that lie ahead. */
  private ending(): RecordedAction[] {
    const { world, stacks } = this;
    const mayComeBack = (id: number): boolean =>
      [stacks.undo, stacks.redo].some((stack) => stack.some((step) => idIn(step) === id));
    return this.recording.endingAt(world.tick, (id) => !!world.body(id) || mayComeBack(id));
  }

  private endHere(ending = this.ending()): void {
    const tick = (this.lastTick = this.world.tick);
    this.recording.endAt(tick, ending);
    this.keyframes.forgetAfter(tick);
  }

  private advance(): void {
    const { world, recording, keyframes } = this;
    const input = recording.inputAt(world.tick);
    this.playTick(input && controlsOf(input));
    this.lastTick = Math.max(this.lastTick, world.tick);
    if (keyframes.isDue(world.tick)) {
      keyframes.add(this.capture(keyframes.spare));
      recording.forgetBefore(keyframes.firstTick);
    }
    this.replayActions();
  }

  private replayActions(): void {
    for (const recorded of this.recording.actionsAt(this.world.tick)) {
      this.stacks = stacksAfter(this.stacks, recorded, this.perform(recorded));
    }
  }

  private capture(reuse?: Uint8Array): Keyframe {
    const { world } = this;
    return {
      tick: world.tick,
      bodies: world.snapshot(reuse),
      rules: world.rules,
      land: this.land.state(),
      population: this.population.state(),
      script: this.script.state,
      stacks: this.stacks,
    };
  }

  private restore(frame: Keyframe): void {
    this.land.restore(frame.land);
    this.population.restore(frame.population);
    this.world.setRules(frame.rules);
    this.world.restore(frame.bodies);
    this.script.state = frame.script;
    this.stacks = frame.stacks;
  }
}

/** Runs a scene and records it. A replay opens at its beginning: `seek(replay.tick)` goes to the moment it shows. */
export function openSession(source: Scene | Replay, options: SessionOptions = {}): Session {
  argument.options(options, 'A session', ['history', 'memory']);
  const { history = 6000, memory = 96 * 2 ** 20 } = options;
  argument.between(history, 'history', 0, Infinity);
  argument.between(memory, 'memory', 0, Infinity);
  if (!isReplay(source)) return new RecordedScene(source, undefined, history, memory);
  const replay = checkReplay(source);
  return new RecordedScene(replay.scene, replay, history, memory);
}
