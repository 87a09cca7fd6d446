import type { World } from '../../../core/index.js';
import type { RecordedAction } from '../format/actions.js';
import type { RecordedInput } from './inputs.js';
import { tickOf, type Replay } from './replay.js';
import { countEdits, idIn, standingEdits, withId, withStandIns } from './set-aside.js';

/** How many of `items`, which are in the order of time, come before `tick`. */
function countBefore(items: readonly (RecordedInput | RecordedAction)[], tick: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tickOf(items[middle]) < tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What was done when. The actions of a tick come first, then its input steers the step to the next. */
export class Recording {
  private readonly inputs: RecordedInput[];
  private actions: RecordedAction[] = [];
  /** The ids of the bodies that actions have added, which they do not say themselves. */
  readonly births = new WeakMap<RecordedAction, number>();
  private knownAside: number | undefined;
  /** From each tick on at which the tick rate changed. */
  private paces: { tick: number; seconds: number; tickDuration: number }[];

  /** It begins at the world's tick. */
  constructor({ tick, rules: { tickDuration } }: World, replay: Replay | undefined) {
    this.inputs = [...(replay?.inputs ?? [])];
    this.paces = [{ tick, seconds: tick * tickDuration, tickDuration }];
    for (const action of replay?.actions ?? []) this.addAction(action);
  }

  secondsAt(tick: number): number {
    const pace = this.paces.findLast((each) => each.tick <= tick) ?? this.paces[0];
    return pace.seconds + (tick - pace.tick) * pace.tickDuration;
  }

  /** None before a person first steered. */
  inputAt(tick: number): RecordedInput | undefined {
    return this.inputs[countBefore(this.inputs, tick + 1) - 1];
  }

  /** Those that are played from `first` to `last`. */
  actionsAt(first: number, last = first): RecordedAction[] {
    return this.span(first, last).filter(({ aside }) => !aside);
  }

  editsAfter(tick: number): number {
    return countEdits(standingEdits(this.span(tick + 1)));
  }

  /** Cheap enough to ask in every frame. */
  get editsAside(): number {
    return (this.knownAside ??= countEdits(this.actions.filter(({ aside }) => aside)));
  }

  addInput(input: RecordedInput): void {
    const held = this.inputs.at(-1);
    if (held?.length !== input.length || input.some((value, i) => i > 0 && value !== held[i]))
      this.inputs.push(input);
  }

  addAction(recorded: RecordedAction): void {
    const { tick, action, aside } = recorded;
    this.actions.push(recorded);
    if (aside) this.knownAside = undefined;
    if (aside || action.type !== 'setRules' || tick < this.paces[0].tick) return;
    const { tickRate, tickDuration = tickRate && 1 / tickRate } = action.rules;
    if (tickDuration) this.paces.push({ tick, seconds: this.secondsAt(tick), tickDuration });
  }

  takeAside(): RecordedAction[] {
    const taken = this.actions.filter(({ aside }) => aside);
    this.actions = this.actions.filter(({ aside }) => !aside);
    this.knownAside = 0;
    return taken;
  }

  /** All that leads from the state at `first` to the moment `last`, and what is aside by then. */
  between(first: number, last: number): { inputs: RecordedInput[]; actions: RecordedAction[] } {
    const earlier = this.span(0, first - 1).filter(({ aside }) => aside);
    const [from, to] = [Math.max(countBefore(this.inputs, first) - 1, 0), countBefore(this.inputs, last)];
    return { inputs: this.inputs.slice(from, to), actions: [...earlier, ...this.span(first, last)] };
  }

  /** The actions as they would be if the timeline ended at `tick`, for `endAt`. It changes nothing. */
  endingAt(tick: number, isOnTimeline: (id: number) => boolean): RecordedAction[] {
    const ahead = this.span(tick + 1);
    if (!ahead.length) return this.actions;
    const standing = new Set(standingEdits(ahead));
    const aside = ahead
      .filter((each) => each.aside || standing.has(each))
      .map((each) => {
        const action = withId(each.action, this.births.get(each) ?? idIn(each.action));
        return { tick, action, ...(each.as === 'undo' && { as: each.as }), aside: true };
      });
    return withStandIns([...this.span(0, tick), ...aside], isOnTimeline);
  }

  endAt(tick: number, actions: RecordedAction[]): void {
    this.inputs.length = countBefore(this.inputs, tick);
    this.paces = this.paces.filter((pace) => pace.tick <= tick);
    if (actions !== this.actions) this.knownAside = undefined;
    this.actions = actions;
  }

  forgetBefore(tick: number): void {
    this.inputs.splice(0, countBefore(this.inputs, tick) - 1);
    this.actions = this.actions.filter((action) => action.aside || action.tick >= tick);
  }

  private span(first: number, last = Infinity): RecordedAction[] {
    return this.actions.slice(countBefore(this.actions, first), countBefore(this.actions, last + 1));
  }
}
