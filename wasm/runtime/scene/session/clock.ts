import type { Action } from '../format/actions.js';

interface Pace {
  readonly tick: number;
  readonly seconds: number;
  readonly tickDuration: number;
}

/** The time at each tick of a timeline along which the tick rate may change. */
export class Clock {
  private readonly paces: Pace[];

  constructor(tick: number, tickDuration: number) {
    this.paces = [{ tick, seconds: tick * tickDuration, tickDuration }];
  }

  secondsAt(tick: number): number {
    const pace = this.paces.findLast((each) => each.tick <= tick) ?? this.paces[0];
    return pace.seconds + (tick - pace.tick) * pace.tickDuration;
  }

  /** Takes the recorded actions in the order of time. */
  follow(tick: number, action: Action): void {
    if (action.type !== 'setRules') return;
    const { tickRate, tickDuration = tickRate && 1 / tickRate } = action.rules;
    if (tickDuration) this.paces.push({ tick, seconds: this.secondsAt(tick), tickDuration });
  }

  forgetAfter(tick: number): void {
    this.paces.length = this.paces.findLastIndex((pace) => pace.tick <= tick) + 1;
  }
}
