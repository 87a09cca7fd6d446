const colors = { Coral: '#ff6b57', Azure: '#3d9bff', Lemon: '#ffd23f', Violet: '#a974ff', Mint: '#3ddc97' };

/** What a racer is called and wears. */
export function outfitOf(racer = 0) {
  const [name, color] = Object.entries(colors)[racer % Object.keys(colors).length];
  return { name: `${name} ${racer}`, color };
}
