// Whatever was shown as done can be had again, and whatever the page writes opens and gives what was shown.
import fc from 'fast-check';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { builtInScenes, formatScene, loadScene, openSession, parseScene } from 'voxstep/scene';
import { App } from '../../web/sandbox/app.js';
import { figureOf } from '../../web/sandbox/figure.js';
import { listWork, readWork, visitId } from '../../web/sandbox/shelf.js';
import { WorkKeeper } from '../../web/sandbox/work-keeper.js';
import { readLink } from '../../web/stage/link.js';
import { blockAt, load, onFloor } from './scene/support.js';

function emptyStorage() {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => (storage[key] = value),
    removeItem: (key) => Reflect.deleteProperty(storage, key),
  };
  const storage = Object.create(methods);
  vi.stubGlobal('localStorage', storage);
}
beforeEach(emptyStorage);
afterEach(() => vi.unstubAllGlobals());

/** The page without its picture: its own way to apply an action, and its own keeper of work. */
class Page {
  viewing = { paused: true };
  notices = { show: (message) => expect(message).toMatch(/door needs|not one of|no creatures/) };
  apply = App.prototype.apply;

  constructor(scene) {
    this.#open(openSession(scene), visitId);
    onTestFinished(() => this.session.world.dispose());
  }

  #open(session, id) {
    this.session?.world.dispose();
    this.session = this.source = session;
    this.keeper = new WorkKeeper(this, id, () => undefined);
  }

  emit(_, action) {
    this.keeper.noteEdit(action);
  }

  press(button) {
    this.session[button]();
    this.emit('edit');
  }

  play(ticks = 3, input = { jump: true }) {
    for (let i = 0; i < ticks; i++) this.session.step(input);
  }

  reload() {
    this.keeper.write();
    const { link, tick, id } = readWork(this.keeper.id);
    const replay = readLink(link).content;
    const session = openSession(replay);
    session.seek(replay.tick);
    expect(session.world.hash()).toBe(replay.hash);
    session.seek(tick);
    this.#open(session, id);
  }
}

const saved = ({ session }) => parseScene(formatScene(session.toScene()));
const put = (x, block) => ({ type: 'setBlock', at: [x, 1, 9], block });
const lift = (name) => ({ type: 'addPlatform', platform: { name, at: [-9, 1, 9], size: [2, 0.25, 2] } });
const cow = (name) => ({ type: 'spawn', creature: { type: 'cow', name, at: [9, 1, -9] } });
const ofKind = ({ world }, kind) => world.bodies.filter((body) => body.kind === kind);

test.each([
  [
    'a door in place of planks',
    [put(0, 'planks')],
    [put(0, 'air'), put(0, 'door_north')],
    (session) => blockAt(session, 0, 1, 9),
    'door_north',
  ],
  [
    'a lift in place of another',
    [lift()],
    [{ type: 'remove', id: 2 }, lift()],
    (s) => ofKind(s, 'platform').length,
    1,
  ],
  ['a lift in place of one undone', [lift()], ['undo', lift()], (s) => ofKind(s, 'platform').length, 1],
  ['the mass of a cow', [cow()], [{ type: 'setBody', id: 2, mass: 7 }], (s) => s.creatures[0].mass, 7],
])('%s is brought back after two turns of the timeline and a reload', (_, first, second, look, expected) => {
  const page = new Page(onFloor());
  for (const edits of [first, second]) {
    page.play(10);
    for (const edit of edits) void (edit === 'undo' ? page.press(edit) : page.apply(edit));
  }
  page.reload();
  for (const tick of [15, 5]) {
    page.session.seek(tick);
    page.play();
  }
  // Further than a stored timeline reaches back.
  page.play(250);
  page.reload();
  page.press('restoreEdits');
  expect([look(page.session), page.session.droppedEdits, listWork().length]).toEqual([expected, 0, 1]);
});

test('a cow that was removed, and given a mass after going back, is brought back with it', () => {
  const page = new Page(onFloor());
  for (const edit of [cow(), { type: 'remove', id: 2 }]) {
    page.play(10);
    page.apply(edit);
  }
  page.session.seek(15);
  page.apply({ type: 'setBody', id: 2, mass: 7 });
  page.session.seek(5);
  page.play();
  page.press('restoreEdits');
  expect(page.session.creatures.map(({ mass }) => mass)).toEqual([7]);
});

test('opening a door is play: it keeps redo, is not brought back, and makes no entry', () => {
  const page = new Page(onFloor({ build: [{ fill: 'gate_north', from: [3, 1, 9] }] }));
  const open = { type: 'use', at: [3, 1, 9] };
  page.play();
  page.apply(open);
  page.apply({ type: 'shoot', id: 1, yaw: 0, pitch: 0 });
  page.apply({ type: 'setBody', id: 1, reportsEvents: true });
  page.reload();
  expect(listWork().map(({ id }) => id)).toEqual([visitId]);
  for (const x of [0, 1]) page.apply(put(x, 'ice'));
  page.press('undo');
  page.session.seek(1);
  page.apply(open);
  expect(page.session.droppedEdits).toBe(1);
  page.press('restoreEdits');
  page.press('undo');
  page.apply(open);
  expect([blockAt(page.session, 3, 1, 9), page.session.canRedo]).toEqual(['gate_north', true]);
});

test('getting on what one rides already changes nothing, so the stored work still ends as shown', () => {
  const page = new Page(builtInScenes.river);
  page.play();
  expect(page.apply({ type: 'mount', id: 1, vehicle: page.session.player.vehicle.id })).toBe(false);
  page.reload();
});

test('a river without its boat opens, saved or as a figure', () => {
  const page = new Page(builtInScenes.river);
  const { player } = page.session;
  expect(figureOf(page.session).player.rides).toEqual(page.session.scene.player.rides);
  const { id } = player.vehicle;
  for (const action of [
    { type: 'dismount', id: 1 },
    { type: 'remove', id },
    { type: 'setBody', id: 1, mass: 4 },
  ])
    page.apply(action);
  for (const scene of [saved(page), figureOf(page.session)])
    expect(load(scene).player).toMatchObject({ vehicle: null, mass: 4 });
});

test('the horde goes on from where it was saved, and a figure of it from the start', () => {
  const page = new Page(builtInScenes.horde);
  const gateAfter = (running, ticks) => (running.step(ticks), blockAt(running, 0, 0, -1));
  for (let i = 0; i < 100; i++) page.session.step();
  const [scripted, figure] = [load(saved(page)), load(figureOf(page.session))];
  expect([gateAfter(scripted, 100), scripted.caption]).toEqual(['gate_east_open', page.session.caption]);
  expect([gateAfter(figure, 0), gateAfter(figure, 100)]).toEqual(['gate_east', 'gate_east_open']);
  page.play();
  const takenOver = load(saved(page));
  expect([gateAfter(takenOver, 100), takenOver.scriptRunning]).toEqual(['gate_east_open', false]);
  expect(takenOver.scene.script).toEqual(page.session.scene.script);
});

const busyYard = onFloor({
  build: [{ fill: 'gate_north', from: [6, 1, 9] }],
  player: { at: [0.5, 1, 0.5], mass: 2, rides: { vehicle: 'boat' } },
  creatures: [
    { type: 'boat', name: 'boat', at: [0.5, 1, 0.5] },
    { type: 'pig', at: [-8, 1, -8], range: [3, 0, 3], count: 3, maxCount: 5 },
    { type: 'chicken', at: [8, 1, 0], range: [3, 0, 3], count: 2 },
  ],
  script: [{ use: [6, 1, 9] }, { ticks: 30, forward: 0.1 }],
  loop: true,
});
const cells = [0, 2, 4];

/** What has been built, by what it is about. */
function builtIn(session) {
  const built = new Map(cells.map((x) => [x, blockAt(session, x, 1, 9).replace('_open', '')]));
  built.set('gravity', session.world.rules.gravity);
  for (const body of session.world.bodies) {
    // Platforms are told apart by their data, and creatures by their names.
    const name = body.data[0] ?? session.entryOf(body.id)?.name;
    if (name === undefined) continue;
    expect(built.has(`body ${name}`)).toBe(false);
    built.set(`body ${name}`, true).set(`mass of body ${name}`, body.mass);
    built.set(`gravity of body ${name}`, body.ownRules.gravity);
  }
  return built;
}

const shownIn = (running) => ({
  blocks: [...cells, 6].map((x) => blockAt(running, x, 1, 9)),
  rules: running.world.rules,
  crowd: running.crowd,
  script: running.scriptRunning,
  bodies: running.world.bodies
    .map(({ id, position, mass, ownRules, vehicle }) =>
      JSON.stringify([
        running.figureOf(id),
        vehicle ? running.figureOf(vehicle.id) : position,
        mass,
        ownRules,
      ]),
    )
    .sort(),
});

test('random play loses no edit, and all that is stored or saved gives what was shown', () => {
  let serial = 0;
  const bodyOf = ({ session: { world } }, n) => world.bodies.at(-1 - (n % world.bodyCount));
  const onBody = (make) => (page, n) => make(bodyOf(page, n), n, page);
  const edits = {
    block: (_, n) => put(cells[n % 3], ['air', 'planks', 'ice', 'door_north', 'fence'][n % 5]),
    cow: () => cow(`cow ${++serial}`),
    lift: () => ({ type: 'addPlatform', platform: { ...lift().platform, data: [++serial] } }),
    remove: onBody(({ id }) => ({ type: 'remove', id })),
    mass: onBody(({ id }, n) => ({ type: 'setBody', id, mass: 2 + n })),
    constant: onBody(({ id, kind }, n) => ({
      type: 'setBodyRules',
      id: kind === 'platform' ? 1 : id,
      rules: { gravity: 10 + n },
    })),
    gravity: (_, n) => ({ type: 'setRules', rules: { gravity: 10 + n } }),
    crowd: (_, n) => ({ type: 'setCrowd', count: n % 6 }),
    use: (_, n) => ({ type: 'use', at: [2 * (n % 4), 1, 9] }),
    shoot: () => ({ type: 'shoot', id: 1, yaw: 180, pitch: -80 }),
    ride: onBody(({ id }, n) =>
      n % 2 ? { type: 'mount', id: 1, vehicle: id } : { type: 'dismount', id: 1 },
    ),
  };
  const others = 'play play play watch scrub scrub scrub undo undo redo restoreEdits reload save'.split(' ');
  const move = fc.tuple(fc.constantFrom(...Object.keys(edits), 'block', 'mass', ...others), fc.nat(29));
  let broughtBack = 0;

  function play(moves) {
    emptyStorage();
    const page = new Page(busyYard);
    /** What the user last made of each thing, and has not undone. */
    const wanted = new Map();
    for (const [kind, n] of [...moves, ['reload'], ['restoreEdits'], ['save']]) {
      const { session } = page;
      const [before, shown] = [builtIn(session), shownIn(session)];
      if (kind === 'play') page.play(1 + (n % 9));
      else if (kind === 'watch') for (let i = 0; i < n; i++) session.step();
      else if (kind === 'scrub') session.seek(session.lastTick - n);
      else if (kind === 'reload') {
        const { droppedEdits, editsAhead } = session;
        page.reload();
        expect(page.session).toMatchObject({ droppedEdits, editsAhead });
        expect(shownIn(page.session)).toEqual(shown);
      } else if (kind === 'save') {
        const opened = loadScene(saved(page));
        expect(shownIn(opened)).toEqual(shown);
        opened.world.dispose();
      } else {
        // The button is offered once something is aside, and a move sets aside what lies ahead.
        if (kind === 'restoreEdits' && session.editsAhead) session.step({});
        if (kind in edits) page.apply(edits[kind](page, n));
        else page.press(kind);
        const after = builtIn(session);
        if (kind === 'restoreEdits') {
          for (const [thing, value] of wanted)
            expect([before.get(thing), after.get(thing)], `${thing}`).toContain(value);
          broughtBack += Number(`${[...before]}` !== `${[...after]}`);
        }
        for (const thing of new Set([...before.keys(), ...after.keys()])) {
          if (before.get(thing) === after.get(thing)) continue;
          // Whoever tunes a body wants it there.
          for (const each of [thing, /body .*/.exec(thing)?.[0] ?? thing]) {
            if (kind === 'undo') wanted.delete(each);
            else wanted.set(each, after.get(each));
          }
        }
      }
    }
    page.session.world.dispose();
  }
  fc.assert(fc.property(fc.array(move, { minLength: 40, maxLength: 60 }), play), {
    seed: 26,
    numRuns: 40,
  });
  expect(broughtBack).toBeGreaterThan(15);
});
