import { classicRules, defaultRules, type Rules } from '../../../core/index.js';
import type { Scene } from './types.js';

/** What a scene has for the constants that it does not set. */
export const baseRulesOf = (scene: Scene): Rules => (scene.classicRules ? classicRules : defaultRules);

export const rulesOf = (scene: Scene): Rules => ({ ...baseRulesOf(scene), ...scene.rules });

/** For a scene that was stored in a replay or a link while the classic constants were the defaults, and there were no paths. */
export const withClassicRules = (scene: Scene): Scene => ({ classicRules: true, paths: false, ...scene });
