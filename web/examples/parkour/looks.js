/** A texture of 16 × 16 pixels, from a function that gives each one's colour. */
function paint(colorAt) {
  const context = Object.assign(document.createElement('canvas'), { width: 16, height: 16 }).getContext('2d');
  for (let i = 0; i < 256; i++) {
    context.fillStyle = colorAt(i % 16, i >> 4, Math.max(Math.abs((i % 16) - 7.5), Math.abs((i >> 4) - 7.5)));
    context.fillRect(i % 16, i >> 4, 1, 1);
  }
  return context.canvas;
}

export const textures = {
  arrow: paint((x, y, ring) =>
    ring < 6 && Math.abs(y - Math.abs(x - 7.5) - 4.5) < 2.5 ? '#fff' : '#1fa9a0',
  ),
  chequers: paint((x, y) => ((x ^ y) & 8 ? '#262a3a' : '#fff')),
  stripes: paint((x, y) => ((x + y) & 8 ? '#30303c' : '#ffc933')),
  springs: paint((x, y, ring) =>
    ring > 7 ? '#e0489b' : Math.hypot(x - 7.5, y - 7.5) < 4 ? '#ffc2e3' : '#f968b5',
  ),
};

// A block that is named after a texture needs no look.
export const looks = {
  gate: { shape: 'none' },
  grass: { texture: 'grassSide', top: 'grass', bottom: 'dirt' },
  snow: { texture: 'snowSide', top: 'snow' },
  path: { texture: 'tiles', tint: '#dccfb0' },
  masonry: { texture: 'stoneBricks', tint: '#cfc6b2' },
  basalt: { texture: 'cobble', tint: '#4a4250' },
  blossom: { texture: 'leaves', tint: '#f5a8c8' },
  needles: { texture: 'leaves', tint: '#2f7560' },
  gold: { texture: 'metal', tint: '#ffcb2e' },
  post: { texture: 'smoothStone', tint: '#f3ead8' },
  banner: { texture: 'wool', tint: '#1fa9a0' },
  ice: { texture: 'blueIce' },
  trampoline: { texture: 'springs' },
  river: { texture: 'current' },
  waterfall: { texture: 'water', tint: '#8cc8ff' },
  lift: { texture: 'stripes', top: 'metal' },
  raft: { texture: 'planks' },
  ram: { texture: 'stripes' },
};

const teams = Object.entries({
  Coral: '#ff6b57',
  Azure: '#3d9bff',
  Lemon: '#ffd23f',
  Violet: '#a974ff',
  Mint: '#3ddc97',
  Rose: '#ff8fc7',
  Amber: '#ff9f1c',
});

/** What a racer is called and wears. */
export function outfitOf(racer = 0) {
  const [name, color] = teams[racer % teams.length];
  return { name: `${name} ${racer}`, color };
}
