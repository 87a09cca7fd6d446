import type { Scene } from '../format/types.js';
import { archery, crawling, horde, masses } from './bodies.js';
import { belts, lifts, riding, river, trampolines } from './carrying.js';
import { edges, flight, ladders, spider, steps } from './climbing.js';
import { coaster } from './coaster.js';
import { harbour } from './harbour.js';
import { bush, diorama, lantern, tree } from './kit.js';
import { crowd, far, voidScene } from './large.js';
import { maze, village } from './paths.js';
import { playground } from './playground.js';
import { bed, chase, flyers, pen, villager } from './pushing.js';
import { bow, ice, mud, water } from './surfaces.js';

/** Plain JSON data. To change one, spread it into a new object. */
export const builtInScenes: Readonly<Record<string, Scene>> = {
  playground,
  village,
  maze,
  lifts: diorama(lifts, [tree(-8, -5, 'birch'), tree(7, -6, 'blossom'), bush(0, -7)]),
  harbour,
  trampolines: diorama(trampolines, [tree(-8, -5), tree(8, -5, 'blossom'), bush(-1, -6)]),
  river: diorama(river, [tree(-9, -4, 'birch'), tree(9, -4, 'blossom')]),
  coaster: diorama(coaster, [tree(-10, -3, 'blossom'), bush(1, -2)]),
  belts: diorama(belts, [tree(-9, -4, 'pine'), tree(6, -7, 'birch')]),
  riding: diorama(riding, [tree(-6, -7), tree(9, -4, 'birch'), bush(2, -7)]),
  archery: diorama(archery, [tree(-4, -7, 'pine'), tree(8, -5)]),
  crawling: diorama(crawling, [tree(-6, -4, 'blossom'), tree(6, -5), bush(-1, -6)]),
  masses: diorama(masses, [tree(-8, -5), tree(8, -5, 'birch'), tree(1, -7, 'blossom')]),
  horde: diorama(horde, [tree(-4, -7, 'pine'), tree(4, -7, 'pine')]),
  pen: diorama(pen, [tree(8, -5), tree(1, -7, 'birch'), bush(-10, 0)]),
  villager: diorama(villager, [tree(-7, -5, 'blossom'), bush(7, -2)]),
  steps: diorama(steps, [tree(-7, -5), tree(7, -5, 'birch'), bush(2, -6)]),
  edges: diorama(edges, [tree(5, -6, 'blossom'), tree(-8, -5, 'birch'), bush(-1, -6)]),
  ladders: diorama(ladders, [tree(-8, -5, 'pine'), tree(8, -5, 'pine')]),
  ice: diorama(
    ice,
    [tree(-8, -6, 'pine'), tree(-2, -7, 'pine'), tree(8, -6, 'pine'), ...lantern(-9, 0), ...lantern(9, -1)],
    'snow',
  ),
  mud: diorama(mud, [tree(-6, -6), tree(7, -5, 'pine'), bush(-1, -6)]),
  water: diorama(water, [tree(-8, -6, 'birch'), tree(5, -6), bush(0, -7)]),
  bow: diorama(bow, [tree(-6, -6), tree(8, -5, 'birch')]),
  flight: diorama(flight, [tree(-8, -6, 'birch'), tree(8, -5, 'blossom'), bush(-1, -6)]),
  spider: diorama(spider, [tree(-7, -5, 'pine'), tree(7, -5, 'pine')]),
  bed: diorama(bed, [tree(7, -5, 'blossom'), tree(-8, -5)]),
  chase: diorama(chase, [tree(-3, -7, 'pine'), tree(3, -7), bush(7, -1)]),
  flyers: diorama(flyers, [tree(-5, -6, 'blossom'), tree(5, -6, 'blossom')]),
  void: voidScene,
  crowd,
  far,
};
