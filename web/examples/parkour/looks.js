import { blockLooks } from 'voxstep/scene';
import { blocks } from './course.js';

/** A texture of 16 × 16 pixels, from a function that gives each one's colour by its place from the middle. */
function paint(colorAt) {
  const context = Object.assign(document.createElement('canvas'), { width: 16, height: 16 }).getContext('2d');
  for (let i = 0; i < 256; i++) {
    context.fillStyle = colorAt((i % 16) - 7.5, (i >> 4) - 7.5);
    context.fillRect(i % 16, i >> 4, 1, 1);
  }
  return context.canvas;
}

export const textures = {
  arrow: paint((x, y) => (Math.abs(x) < 6 && Math.abs(y - Math.abs(x) + 3) < 2.5 ? '#fff' : '#1fa9a0')),
  chequers: paint((x, y) => (x * y > 0 ? '#262a3a' : '#fff')),
  stripes: paint((x, y) => ((x + y) & 8 ? '#30303c' : '#ffc933')),
  springs: paint((x, y) => ['#ffc2e3', '#f968b5', '#e0489b'][Math.floor(Math.hypot(x, y) / 4)]),
};

const own = {
  ...Object.fromEntries(Object.keys(textures).map((name) => [name, { texture: name }])),
  gate: { shape: 'none' },
  post: { texture: 'smoothStone', tint: '#f3ead8' },
  masonry: { texture: 'stoneBricks', tint: '#cfc6b2' },
  banner: { texture: 'wool', tint: '#1fa9a0' },
  gold: { texture: 'metal', tint: '#ffcb2e' },
};
const builtIn = blockLooks({ blocks });
export const looks = (name) => own[name] ?? builtIn(name);

const colors = { Coral: '#ff6b57', Azure: '#3d9bff', Lemon: '#ffd23f', Violet: '#a974ff', Mint: '#3ddc97' };

/** What a racer is called and wears. */
export function outfitOf(racer = 0) {
  const [name, color] = Object.entries(colors)[racer % Object.keys(colors).length];
  return { name: `${name} ${racer}`, color };
}
