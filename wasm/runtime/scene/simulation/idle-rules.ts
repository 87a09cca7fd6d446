// A body's own constants that cannot act on it. Stored scenes may hold them and must still open, so they are no error.
import type { RuleName } from '../../../core/index.js';
import { creatureTypes } from '../content/creatures.js';
import type { Scene } from '../format/types.js';
import { breedOf, paceRule, type Breed } from './population.js';

const ofProjectiles = /^(gravity|terminalVelocity|projectile(Drag|Bounce))$/;
const ofPlayers = /^(player(Width|Height|EyeHeight)|sneak(Eye)?Height|crawl(Height|Speed))$/;
const ofControls = /^((walk|sprint|sneak|swim|fly|flySprint|flyVertical)Speed|usingItemFactor)$/;
const ofFlight = /^fly/;
/** The first four steps of a tick, which flight replaces. */
const ofFeet =
  /^(gravity|terminalVelocity|jump(Velocity|Grace|Buffer|TickRate|KeepsRise)|airJumps|(air|ground|water|swimUp)Acceleration|waterGravity|buoyancy|(walk|sprint|sneak|swim|swimUp|waterSink|dive|liquidExit|climb|climbDown)Speed)$/;

function whyNotOnCreature(name: RuleName, breed: Breed, ridden: boolean): string | false {
  const { locomotion, drag } = breed;
  if (locomotion === 'projectile')
    return (
      !ofProjectiles.test(name) &&
      'a projectile has only gravity, terminalVelocity, projectileDrag and projectileBounce'
    );
  if (name.startsWith('projectile')) return 'it is no projectile';
  if (/^(cart|rail)/.test(name) && locomotion !== 'cart') return 'it does not run on rails';
  if (ofPlayers.test(name)) return 'it is for players, and a creature has a "width" and a "height"';
  if (name === 'itemDrag' && drag !== name) return `it slides by ${drag}`;
  if (locomotion === 'walker' && ofFlight.test(name)) return 'it does not fly';
  if ((locomotion === 'flyer' || locomotion === 'hoverer') && ofFeet.test(name)) return 'it flies';
  const waitsForRider = ofControls.test(name) && !ridden && name !== paceRule(breed.entry);
  return waitsForRider && 'it acts under a rider, which needs a "seat". Its own pace is its "speed"';
}

/** A sentence for each constant of a body that does nothing, with the reason. */
export function idleRules({ player = {}, creatures = [], script = [] }: Scene): string[] {
  const vehicles = new Set([
    ...[player, ...creatures].flatMap(({ rides }) => rides?.vehicle ?? []),
    ...script.flatMap(({ mount }) => mount ?? []),
  ]);
  const notes = new Set<string>();
  const note = (name: string, body: string, reason: string): unknown =>
    notes.add(`The constant "${name}" does nothing for the ${body}: ${reason}.`);
  for (const name of Object.keys(player.rules ?? {}))
    if (name.startsWith('projectile')) note(name, 'player', 'it is no projectile');
  if (player.rules?.itemDrag !== undefined) note('itemDrag', 'player', 'it slides by footDrag');
  for (const entry of creatures.filter(({ rules }) => rules)) {
    const breed = breedOf(entry);
    const ridden = breed.seat !== undefined || vehicles.has(entry.name as string);
    for (const [name, value] of Object.entries(entry.rules ?? {}) as [RuleName, number][]) {
      // A saved scene repeats those of the type.
      const reason =
        value !== creatureTypes[entry.type].rules?.[name] && whyNotOnCreature(name, breed, ridden);
      if (reason) note(name, entry.type, reason);
    }
  }
  return [...notes];
}
