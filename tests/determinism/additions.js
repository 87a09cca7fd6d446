// The scenes with own values, block effects, platforms, riders, projectiles and events.
import { Hall, kinds, walker } from './hall.js';

const moreBlocks = {
  river: { liquid: true, flow: [2, 0, -0.7] },
  bubbles: { liquid: true, flow: [0, 5, 0], trigger: true },
  belt: { flow: [0, 0, 3.1] },
  slime: { bounce: 0.8 },
  plate: { boxes: [[0, 0, 0, 1, 0.0625, 1]], trigger: true },
};
const abilities = {
  airJumps: 2,
  jumpGrace: 0.15,
  stepDownHeight: 0.6,
  waterStepHeight: 0.5,
  diveSpeed: 3,
  sneakHeight: 1.5,
};
const ownRules = [
  { buoyancy: 2 },
  { firmness: 0.7, walkSpeed: 7 },
  { gravity: 9.81, crawlHeight: 0.9, crawlSpeed: 2 },
];

class Fair extends Hall {
  platforms = [];
  arrows = [];

  place = (y) => this.cell(y, 1).map((value) => value + this.dice.between(0.5, 1.5));
  vector = (limit) => [0, 0, 0].map(() => this.dice.between(-limit, limit));

  /** With a body on top. */
  addPlatform(block) {
    const { script, dice } = this;
    const position = this.place(64);
    const id = script.platform({ position, size: [dice.between(2, 5), 0.5, dice.between(2, 5)], block });
    const points = [this.place(60), this.place(65), position];
    script.add('route', id, dice.between(1, 6), dice.pick([0, 0.33]), points.length, points);
    this.platforms.push(id);
    this.bodies.push(script.body({ position: position.with(1, position[1] + 0.5) }));
  }

  shoot() {
    const { script, dice } = this;
    const arrow = { locomotion: 'projectile', width: 0.2, height: 0.2 };
    const id = script.body({ ...arrow, position: this.place(65), velocity: this.vector(30) });
    script.values(id, { reportsEvents: true, owner: dice.pick(this.bodies) });
    script.rules({ projectileDrag: dice.pick([0, 0.4]) }, id);
    if (this.arrows.push(id) > 6) script.add('remove', this.arrows.shift());
  }

  /** A vehicle has a lower id than its rider, so there is no circle. */
  changeAnyBody() {
    const { script, dice } = this;
    const [vehicle, id] = [dice.pick(this.bodies.slice(0, 10)), dice.pick(this.bodies.slice(10))];
    const anyone = dice.pick(this.bodies);
    dice.pick([
      () => script.add('impulse', anyone, this.vector(15)),
      () => script.add('resize', anyone, dice.between(0.2, 1.5), dice.between(0.2, 2.5)),
      () => script.add('teleport', anyone, this.place(67)),
      () => script.add('data', anyone, 3, this.vector(1e9)),
      () => script.values(anyone, { mass: dice.between(0.2, 9), groups: dice.whole(0, 3) }),
      () => script.values(anyone, { pushedBy: dice.pick([1, 2, 2 ** 32 - 1]) }),
      () => script.rules(dice.pick(ownRules), anyone),
      () => script.add('resetRules', anyone),
      () => script.add('mount', id, vehicle, this.vector(0.5).with(1, 1), dice.oneIn(2)),
      () => script.add('dismount', id),
      () => script.add('dismount', id),
      () =>
        script.steer(anyone, { forward: 1, yaw: dice.between(0, 360), crawl: true, pitch: -20, actions: 5 }),
    ])();
  }
}

export function everyAddition(place, tickRate = 20) {
  const fair = new Fair({ ...place, reach: 10, moreBlocks });
  fair.script.rules({ tickRate, ...abilities });
  fair.scatter([...Object.keys(moreBlocks), 'river', 'water', 'slab', 'ice'], 90);
  for (const block of ['air', 'ice', 'slime', 'belt', 'air']) fair.addPlatform(block);
  for (let i = 0; i < 2 * kinds.length; i++) fair.spawn(kinds[i % kinds.length]);
  for (const id of fair.bodies) fair.script.values(id, { reportsEvents: id % 4 !== 0 });
  fair.script.values(fair.script.body({ position: fair.place(-200) }), { reportsEvents: true });
  return fair.run(1000, (tick) => {
    if (tick % 3 === 0) fair.changeAnyBody();
    if (tick % 9 === 0) fair.shoot();
    if (tick === 700) fair.script.add('velocity', fair.platforms[0], 0.5, -0.1, 0);
    if (tick === 800) fair.script.add('remove', fair.platforms[1]);
  });
}

export function firmCrowd() {
  const { script, dice } = new Hall({ seed: 11, reach: 10 });
  script.rules({ firmness: 1 });
  script.fill([0, 62, -10], [0, 71, 10], 'stone');
  script.fill([0, 62, 0], [0, 63, 0], 'air');
  for (let i = 0; i < 120; i++) {
    const position = [dice.between(-9, -2), 62, dice.between(-5, 5)];
    const id = script.body({ ...walker, position });
    script.values(id, { mass: dice.pick([1, 1, 5]), reportsEvents: i % 10 === 0 });
    script.steer(id, { wish: [0.5 - position[0], 0, 0.5 - position[2]], speed: 3 });
  }
  for (let tick = 0; tick < 200; tick++) script.add('step', 1);
  return String(script);
}
