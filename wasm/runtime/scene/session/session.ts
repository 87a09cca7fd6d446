import * as argument from '../../../core/arguments.js';
import type { Action } from '../format/actions.js';
import { SceneError } from '../format/error.js';
import { sceneLimits } from '../format/limits.js';
import type { Scene } from '../format/types.js';
import { perform } from '../simulation/actions.js';
import { checkCapacity } from '../simulation/capacity.js';
import { PlayedScene } from '../simulation/load.js';
import { Clock } from './clock.js';
import { lastOverloadedTick } from './effort.js';
import { controlsOf, recordInput } from './inputs.js';
import { Keyframes, type Keyframe } from './keyframes.js';
import { Recording } from './recording.js';
import { checkReplay, isReplay } from './replay.js';
import { idIn, revived, withId, withoutOverruled } from './set-aside.js';
import { readStart, writeStart, type Start } from './start.js';
import type { Input, RecordedAction, Replay, Session, SessionOptions } from './types.js';
import { emptyStacks, stacksAfter } from './undo.js';

class RecordedScene extends PlayedScene implements Session {
  lastTick: number;
  private stacks = emptyStacks;
  private readonly recording: Recording;
  private readonly keyframes: Keyframes;
  /** Whether the first keyframe came from a replay, and so may differ from the scene even at tick 0. */
  private readonly hasStart: boolean;
  private readonly clock: Clock;

  constructor(scene: Scene, replay: Replay | undefined, history: number, memory: number) {
    super(scene, replay?.addedBlocks);
    this.hasStart = replay?.start !== undefined;
    try {
      if (replay?.start) this.restore(readStart(this.simulation, replay.start as Start));
      this.lastTick = replay?.tick ?? 0;
      const length = this.lastTick - this.world.tick;
      if (length < 0 || length > sceneLimits.replayTicks) {
        throw new SceneError(`must lie at most ${sceneLimits.replayTicks} after the start`, ['tick']);
      }
      this.recording = new Recording(replay?.inputs, replay?.actions);
      this.clock = new Clock(this.world.tick, this.world.rules.tickDuration);
      for (const { tick, action } of this.recording.actionsAt(this.world.tick, Infinity))
        this.clock.follow(tick, action);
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

  get pitch(): number {
    return this.recording.inputAt(this.world.tick - 1)?.[4] ?? this.scene.player?.pitch ?? 0;
  }

  get canUndo(): boolean {
    return this.stacks.undo.length > 0;
  }

  get canRedo(): boolean {
    return this.stacks.redo.length > 0;
  }

  get editsAhead(): number {
    return this.recording.editsAfter(this.world.tick);
  }

  get droppedEdits(): number {
    return this.recording.editsAside;
  }

  readonly secondsAt = (tick: number): number => this.clock.secondsAt(argument.number(tick, 'tick'));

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

  readonly apply: Session['apply'] = (action, options) => {
    const undoable = options?.undoable ?? true;
    argument.flag(undoable, 'undoable');
    return this.act(this.simulation.check(action), undoable ? {} : { undoable }) !== undefined;
  };

  readonly undo = (): void => void this.act(this.stacks.undo.at(-1), { as: 'undo' });

  readonly redo = (): void => void this.act(this.stacks.redo.at(-1), { as: 'redo' });

  readonly restoreEdits = (): void => {
    if (!this.droppedEdits) return;
    this.endHere();
    const idsNow = new Map<number | undefined, number>();
    let refusal: unknown;
    for (const edit of withoutOverruled(this.recording.takeAside())) {
      const id = idIn(edit.action);
      const action = withId(edit.action, idsNow.get(id) ?? id);
      try {
        checkCapacity(this.simulation, action);
        const inverse = this.act(revived(action));
        if (id !== undefined && inverse?.type === 'remove') idsNow.set(id, inverse.id);
      } catch (error) {
        refusal ??= error;
        this.recording.addAction({ ...edit, tick: this.world.tick, action });
      }
    }
    if (refusal) throw refusal;
  };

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
    const { world, simulation } = this;
    const { tick } = world;
    const { later } = simulation.blocks;
    const { inputs, actions } = this.recording.between(frame?.tick ?? tick, tick);
    const isFromScene = frame?.tick === 0 && !this.hasStart;
    return {
      replay: 2,
      tick,
      hash: world.hash(),
      scene: this.scene,
      ...(!isFromScene && { start: writeStart(simulation, frame ?? this.capture()) }),
      // A world cannot forget a block type, so its hash also covers those of edits that lie ahead or were dropped.
      ...(later.length > 0 && { addedBlocks: [...later] }),
      inputs,
      actions: frame ? actions : actions.filter(({ aside }) => aside),
    };
  }

  /** Gives the action's inverse, if it changed anything. */
  private act(
    action: Action | undefined,
    how: Pick<RecordedAction, 'as' | 'undoable'> = {},
  ): Action | undefined {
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
    this.clock.follow(tick, action);
    return inverse;
  }

  private perform(recorded: RecordedAction): Action | undefined {
    const inverse = perform(this.simulation, recorded.action);
    if (inverse?.type === 'remove') this.recording.noteBirth(recorded, inverse.id);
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
    this.clock.forgetAfter(tick);
  }

  private advance(): void {
    const { world, recording, keyframes } = this;
    const input = recording.inputAt(world.tick);
    this.script.tick(input && controlsOf(input));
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
    const { world, simulation } = this;
    return {
      tick: world.tick,
      bodies: world.snapshot(reuse),
      rules: world.rules,
      land: simulation.land.state(),
      population: simulation.population.state(),
      script: this.script.state,
      stacks: this.stacks,
    };
  }

  private restore(frame: Keyframe): void {
    const { world, simulation } = this;
    simulation.land.restore(frame.land);
    simulation.population.restore(frame.population);
    world.setRules(frame.rules);
    world.restore(frame.bodies);
    this.script.state = frame.script;
    this.stacks = frame.stacks;
  }
}

/** Runs a scene and records it. A replay opens at its beginning: `seek(replay.tick)` goes to the moment it shows. */
export function openSession(source: Scene | Replay, options: SessionOptions = {}): Session {
  const { history = 6000, memory = 96 * 2 ** 20 } = argument.options(options, 'A session', [
    'history',
    'memory',
  ]);
  argument.between(history, 'history', 0, Infinity);
  argument.between(memory, 'memory', 0, Infinity);
  if (!isReplay(source)) return new RecordedScene(source, undefined, history, memory);
  const replay = checkReplay(source);
  return new RecordedScene(replay.scene, replay, history, memory);
}
