/** The functions that need no world. Those that depend on a constant take a world's `rules` last. */
import { choice, flag, number, object } from './arguments.js';
import { PUSH_BODY_HALF_WIDTH, PUSH_BODY_HEIGHT, SIZEOF_PUSH_BODY } from './constants.generated.js';
import { abi, check, input, output, requireInit } from './memory.js';
import { defaultRules, putRules, type Rules } from './rules.js';
import {
  getBox,
  getCell,
  getFlag,
  getNumber,
  getVec,
  locomotions,
  poses,
  putNumber,
  putVec,
  VEC,
} from './structs.js';
import type { Box, CreatureDefinition, Pose, PushBody, Vec3 } from './types.js';

function loaded(): typeof abi {
  requireInit();
  return abi;
}

function result(status: number, context: string): number {
  check(status, context);
  return output;
}

const rulesAt = (rules?: Partial<Rules>): number =>
  rules === undefined ? 0 : putRules(input + 128, defaultRules, rules);

function sineAndCosine(degrees: number): number {
  return result(loaded().vxs_sin_cos_degrees(number(degrees, 'degrees'), output, output + 8), 'degrees');
}

export const Physics = Object.freeze({
  ...defaultRules,

  blockContaining(point: Vec3): Vec3 {
    return getCell(result(loaded().vxs_block_containing(putVec(input, point, 'point'), output), 'point'));
  },

  boxAt(feet: Vec3, width: number, height: number): Box {
    const status = loaded().vxs_box_at(
      putVec(input, feet, 'feet'),
      number(width, 'width'),
      number(height, 'height'),
      output,
    );
    return getBox(result(status, 'boxAt'));
  },

  lyingBoxAt(feet: Vec3, yaw: number, width: number, height: number, rules?: Partial<Rules>): Box {
    const status = loaded().vxs_lying_box_at(
      putVec(input, feet, 'feet'),
      number(yaw, 'yaw'),
      number(width, 'width'),
      number(height, 'height'),
      rulesAt(rules),
      output,
    );
    return getBox(result(status, 'lyingBoxAt'));
  },

  eyeHeight(crouches: boolean, rules?: Partial<Rules>): number {
    return getNumber(
      result(loaded().vxs_eye_height(flag(crouches, 'crouches'), rulesAt(rules), output), 'eyeHeight'),
    );
  },

  /** The share of its horizontal velocity that a body keeps in a tick of `dt` seconds. */
  slideKeep(slipperiness: number, drag: number, dt: number, rules?: Partial<Rules>): number {
    const status = loaded().vxs_slide_keep(
      number(slipperiness, 'slipperiness'),
      number(drag, 'drag'),
      number(dt, 'dt'),
      rulesAt(rules),
      output,
    );
    return getNumber(result(status, 'slideKeep'));
  },

  /** Unlike `Math.sin`, the same bits in every engine. */
  sinDegrees(degrees: number): number {
    return getNumber(sineAndCosine(degrees));
  },

  cosDegrees(degrees: number): number {
    return getNumber(sineAndCosine(degrees) + 8);
  },
});

function putPushBody(address: number, body: PushBody, name: string): number {
  const { feet, halfWidth, height } = object(body, name, '{feet, halfWidth, height}');
  putNumber(address + PUSH_BODY_HALF_WIDTH, halfWidth, name, '.halfWidth');
  putNumber(address + PUSH_BODY_HEIGHT, height, name, '.height');
  return putVec(address, feet, `${name}.feet`);
}

function getPushBody(address: number): PushBody {
  return {
    feet: getVec(address),
    halfWidth: getNumber(address + PUSH_BODY_HALF_WIDTH),
    height: getNumber(address + PUSH_BODY_HEIGHT),
  };
}

export const BodyPush = Object.freeze({
  playerSpeed: defaultRules.playerSpeed,

  /** The push of `other` on `self`. On the same spot it goes along `parting`, which is +x by default. */
  between(self: PushBody, other: PushBody, parting?: Vec3): Vec3 {
    const status = loaded().vxs_push_between(
      putPushBody(input, self, 'self'),
      putPushBody(input + SIZEOF_PUSH_BODY, other, 'other'),
      parting === undefined ? 0 : putVec(input + 2 * SIZEOF_PUSH_BODY, parting, 'parting'),
      output,
    );
    return getVec(result(status, 'between'));
  },

  /** A push that works against a wish, turned so that the walker goes around. */
  passing(push: Vec3, wish: Vec3): Vec3 {
    const status = loaded().vxs_push_passing(
      putVec(input, push, 'push'),
      putVec(input + VEC, wish, 'wish'),
      output,
    );
    return getVec(result(status, 'passing'));
  },

  playerVelocity(sum: Vec3, rules?: Partial<Rules>): Vec3 {
    return getVec(
      result(loaded().vxs_push_player_velocity(putVec(input, sum, 'sum'), rulesAt(rules), output), 'sum'),
    );
  },

  player(feet: Vec3, rules?: Partial<Rules>): PushBody {
    return getPushBody(
      result(loaded().vxs_push_player(putVec(input, feet, 'feet'), rulesAt(rules), output), 'feet'),
    );
  },

  creature(definition: CreatureDefinition, feet: Vec3): PushBody {
    const { width, height } = object(definition, 'definition');
    const status = loaded().vxs_push_creature(
      number(width, 'width'),
      number(height, 'height'),
      putVec(input, feet, 'feet'),
      output,
    );
    return getPushBody(result(status, 'creature'));
  },

  pushesPlayers(definition: Partial<CreatureDefinition>, pose: Pose = 'standing'): boolean {
    const { locomotion = 'walker' } = object(definition, 'definition');
    const status = loaded().vxs_pushes_players(
      choice(locomotion, 'locomotion', locomotions),
      choice(pose, 'pose', poses),
      output,
    );
    return getFlag(result(status, 'pushesPlayers'));
  },
});
