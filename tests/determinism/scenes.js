// The scenes that every platform must agree on. They use only exact arithmetic, so their text never varies.
import { everyAddition, firmCrowd } from './additions.js';
import { blocks, Hall, kinds, vectors, walker } from './hall.js';
import { Script } from './script.js';

/** Every kind of block and of body, with knockbacks, edits, a lost chunk and a change of rules. */
function everything(place, tickRate = 20) {
  const hall = new Hall({ ...place, reach: 14 });
  const { script, dice } = hall;
  script.rules({ tickRate });
  hall.scatter([...Object.keys(blocks), 'water', 'water'], 120);
  for (let i = 0; i < 3 * kinds.length; i++) hall.spawn(kinds[i % kinds.length]);
  return hall.run(1500, (tick) => {
    if (tick % 11 === 0)
      script.add(
        'velocity',
        dice.pick(hall.bodies),
        [0, 0, 0].map(() => dice.between(-40, 40)),
      );
    if (tick % 50 === 49 && tick < 1000) hall.scatter(['air', dice.pick(Object.keys(blocks))], 2);
    if (tick === 1000)
      script.add(
        'unload',
        hall.cell(66).map((value) => value >> 4),
      );
    if (tick === 1200) script.rules({ gravity: 9.81 });
  });
}

function turningWalks() {
  const hall = new Hall({ seed: 5, reach: 20 });
  hall.scatter(['ice', 'blueIce', 'slab', 'mud'], 40);
  for (let i = 0; i < 6; i++) hall.spawn({});
  const players = hall.bodies.splice(0);
  return hall.run(2000, (tick) => {
    for (const id of players) {
      const yaw = 17.3 * id + tick * (0.7 * id - 2.3) + (id > 4 ? 999_000_000 : 0);
      hall.script.steer(id, {
        forward: 1,
        strafe: (id % 3) / 3,
        yaw,
        sprint: id % 2,
        jump: tick % 23 === id,
      });
    }
  });
}

function crowd() {
  const hall = new Hall({ seed: 6, reach: 10 });
  hall.scatter(['stone'], 12);
  const spawn = () => hall.spawn(hall.dice.pick([walker, walker, walker, {}, kinds[3]]));
  for (let i = 0; i < 250; i++) spawn();
  hall.spawn({ width: 4, height: 2 });
  return hall.run(600, (tick) => {
    if (tick % 3 === 0) hall.script.add('remove', hall.bodies.splice(hall.dice.whole(0, 99), 1));
    if (tick % 4 === 0) spawn();
  });
}

/** So dense that the pushes are estimates. It has a pin of its own, since the rules leave those open. */
function pile() {
  const { script, dice } = new Hall({ seed: 7, reach: 14 });
  for (let i = 0; i < 400; i++) {
    const near = () => (i < 100 ? 0 : dice.between(-0.5, 0.5));
    script.body({ ...(i % 10 ? walker : {}), position: [near(), 62, near()] });
  }
  for (let tick = 0; tick < 100; tick++) script.add('step', 1);
  return String(script);
}

/** Bodies above each other in the void, enough to give the grid of pushes layers where that changes no sum. */
function towers() {
  const { script, dice } = new Hall({ seed: 8, reach: 1 });
  script.rules({ gravity: 0 });
  for (let i = 0; i < 700; i++) {
    // Floors that are merely crowded, and a few with a pile.
    const [floor, reach] = i < 520 ? [i % 40, 1.5] : [10 * (i % 2), 0.2];
    const position = [dice.between(-reach, reach), 300 + 1.9 * floor, dice.between(-reach, reach)];
    script.body({ ...walker, position });
  }
  for (let tick = 0; tick < 40; tick++) script.add('step', 1);
  return String(script);
}

/** Walkers, climbers and flyers on their ways to points and after a player, among edits. */
function journeys() {
  const hall = new Hall({ seed: 14, reach: 12, classic: false });
  const { script, dice } = hall;
  hall.scatter([...Object.keys(blocks), 'stone', 'water'], 60);
  const travellers = Array.from({ length: 12 }, (_, i) =>
    hall.spawn([walker, walker, kinds[3], kinds[8]][i % 4]),
  );
  for (const id of travellers) script.values(id, { reportsEvents: true });
  hall.bodies = [];
  const player = hall.spawn({});
  return hall.run(300, (tick) => {
    if (tick % 13 === 0) hall.scatter([dice.pick(['air', 'stone'])], 1);
    for (const id of travellers)
      if ((tick + 7 * id) % 100 === 0)
        script.add('goTo', id, hall.cell(62), id % 3 ? 0 : player, dice.between(2, 6), id === 2);
  });
}

/** Two ships that turn, and run into the walls and each other, with every kind of body on and around them. */
function ships() {
  const hall = new Hall({ seed: 15, reach: 9, classic: false });
  const { script, dice } = hall;
  const fleet = [-8, 2].map((x) => {
    script.fill([x, 62, -4], [x + 5, 62, 4], 'stone');
    for (const name of Object.keys(blocks)) {
      const cell = [x + dice.whole(0, 5), 63, dice.whole(-4, 4)];
      script.fill(cell, cell, name);
    }
    return script.detach([x, 62, -4], [x + 5, 64, 4]);
  });
  for (let i = 0; i < 2 * kinds.length; i++) hall.spawn(kinds[i % kinds.length]);
  for (const id of [...fleet, ...hall.bodies]) script.values(id, { reportsEvents: true });
  return hall.run(300, (tick) => {
    if (tick % 15) return;
    const ship = fleet[tick % 2];
    script.add('velocity', ship, dice.between(-3, 3), dice.between(-0.5, 0.5), dice.between(-3, 3));
    script.add('turnRate', ship, dice.between(-60, 60));
  });
}

/** The cases of tests/vectors, one world after another. */
function fromVectors(name) {
  const scripts = vectors(name).cases.map(({ fill = [], bodies }) => {
    const script = new Script(blocks);
    for (const row of fill) script.fill(row.slice(0, 3), row.slice(3, 6), row[6]);
    const inputs = bodies.map((body) => {
      script.body(body);
      return (body.script ?? []).flatMap((input) => Array(input.ticks).fill(input));
    });
    for (let tick = 0; bodies.some(({ trace }) => trace?.[tick]); tick++) {
      inputs.forEach((input, i) => script.steer(i + 1, input[tick]));
      script.add('step', 1);
    }
    return script;
  });
  return scripts.join('');
}

export const scenes = {
  'every block and body': everything({ seed: 1 }),
  'far from the origin': everything({ seed: 2, x: 29_000_000, z: -29_999_980 }),
  '60 ticks a second': everything({ seed: 3 }, 60),
  'turning walks': turningWalks(),
  'a crowd with removals': crowd(),
  'a pile': pile(),
  'motion vectors': fromVectors('motion'),
  'random vectors': fromVectors('random'),
  'many floors': towers(),
  'every addition': everyAddition({ seed: 9 }),
  'additions far away, at 60 ticks a second': everyAddition({ seed: 10, x: -29_999_980, z: 29_000_000 }, 60),
  'every block and body, under the default constants': everything({ seed: 12, classic: false }),
  'every addition, under the default constants': everyAddition({ seed: 13, classic: false }, 30),
  'a firm crowd at a door': firmCrowd(),
  journeys: journeys(),
  ships: ships(),
};
