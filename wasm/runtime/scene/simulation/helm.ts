// A player who sits on a ship is at its helm.
import { Physics, type Platform, type Player, type Vec3 } from '../../../core/index.js';

/** In m/s, and m/s². */
const [fullSpeed, sprintSpeed, climbSpeed, acceleration] = [5, 9, 2, 3];
/** Slower than this it stops, unless it is being driven. */
const leastSpeed = 0.5;
/** Degrees a second. */
const fullRudder = 30;

/** The yaw of the bow in the ship's own axes: along its length, and away from the helm. */
function bowOf({ size }: Platform, seat: Vec3): number {
  const liesAlongX = size.x === size.z ? Math.abs(seat.x) > Math.abs(seat.z) : size.x > size.z;
  if (liesAlongX) return seat.x > 0 ? -90 : 90;
  return seat.z < 0 ? 180 : 0;
}

/** Forward and back change the speed, which then stays. Strafing turns, and jump and sneak rise and sink. */
export function steerShip(player: Player): void {
  const { vehicle: ship, seat } = player;
  if (ship?.kind !== 'platform' || !seat || !ship.cellsVersion) return;
  const { forward, strafe, jump, sneak, sprint } = player.controls;
  if (ship.route && !forward && !strafe) return;
  const heading = ship.yaw + bowOf(ship, seat);
  const [sine, cosine] = [Physics.sinDegrees(heading), Physics.cosDegrees(heading)];
  const { x, z } = ship.velocity;
  const had = Math.sign(x * sine - z * cosine) * Math.sqrt(x * x + z * z);
  const most = Math.max(Math.abs(had), sprint ? sprintSpeed : fullSpeed);
  let speed = Math.max(-most, Math.min(most, had + forward * acceleration * player.rules.tickDuration));
  if (!forward && Math.abs(speed) < leastSpeed) speed = 0;
  ship.velocity = {
    x: 0 + speed * sine,
    y: (Number(jump) - Number(sneak)) * climbSpeed,
    z: 0 - speed * cosine,
  };
  ship.turnRate = Math.max(-1, Math.min(1, strafe)) * fullRudder;
}
