import { countEdits, idIn, standingEdits, withId, withStandIns } from './set-aside.js';
import type { RecordedAction, RecordedInput } from './types.js';

/** How many of `items`, which are in the order of time, come before `tick`. */
function countBefore<T>(items: readonly T[], tickOf: (item: T) => number, tick: number): number {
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
  private actions: RecordedAction[];
  /** The ids of the bodies that actions have added, which they do not say themselves. */
  private readonly births = new WeakMap<RecordedAction, number>();
  private knownAside: number | undefined;

  constructor(inputs: readonly RecordedInput[] = [], actions: readonly RecordedAction[] = []) {
    this.inputs = [...inputs];
    this.actions = [...actions];
  }

  /** None before a person first steered. */
  inputAt(tick: number): RecordedInput | undefined {
    return this.inputs[this.inputsBefore(tick + 1) - 1];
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

  addAction(action: RecordedAction): void {
    this.actions.push(action);
    if (action.aside) this.knownAside = undefined;
  }

  noteBirth(action: RecordedAction, id: number): void {
    this.births.set(action, id);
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
    return {
      inputs: this.inputs.slice(Math.max(this.inputsBefore(first) - 1, 0), this.inputsBefore(last)),
      actions: [...earlier, ...this.span(first, last)],
    };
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
    this.inputs.length = this.inputsBefore(tick);
    if (actions !== this.actions) this.knownAside = undefined;
    this.actions = actions;
  }

  forgetBefore(tick: number): void {
    this.inputs.splice(0, this.inputsBefore(tick) - 1);
    this.actions = this.actions.filter((action) => action.aside || action.tick >= tick);
  }

  private span(first: number, last = Infinity): RecordedAction[] {
    return this.actions.slice(this.actionsBefore(first), this.actionsBefore(last + 1));
  }

  private inputsBefore(tick: number): number {
    return countBefore(this.inputs, (input) => input[0], tick);
  }

  private actionsBefore(tick: number): number {
    return countBefore(this.actions, (action) => action.tick, tick);
  }
}
