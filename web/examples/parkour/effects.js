// Sparks and chimes. They follow from how a run differs from the last frame's, so a replay cannot repeat them.
import { BufferGeometry, Group, Points, PointsMaterial, Vector3 } from 'three';
import { runOf } from './game.js';

/** By the value of a run that has risen. Notes are in semitones above 440 Hz, and `beat` in seconds. */
export const effects = {
  dashedAt: { color: '#fff', speed: 1.5, notes: [-5, 0, 5], beat: 0.025 },
  shovedAt: { color: '#ff6b57', speed: 4, notes: [-17, -22], beat: 0.05 },
  falls: { color: '#fff', speed: 3, notes: [-5, -9, -14], beat: 0.09 },
  checkpoint: { color: '#3ddc97', speed: 5, notes: [7, 10, 15], beat: 0.09 },
  finishedAt: { color: '#ffd23f', speed: 8, notes: [3, 7, 10, 15, 10, 15, 19], beat: 0.09 },
};
const lastRuns = new WeakMap();

/** The name of the effect that a player has earned since the last call, if any. */
export function newsOf(player) {
  const [run, last] = [runOf(player), lastRuns.get(player)];
  lastRuns.set(player, run);
  return last && Object.keys(effects).findLast((name) => run[name] > last[name]);
}

let audio;
addEventListener('click', () => (audio ??= new AudioContext())); // Browsers allow sound only after a gesture.

export function chime({ notes, beat }) {
  for (const [i, note] of audio ? notes.entries() : []) {
    const start = audio.currentTime + i * beat;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency: 440 * 2 ** (note / 12) });
    const volume = new GainNode(audio, { gain: 0.12 });
    volume.gain.setTargetAtTime(0, start, beat);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 6 * beat);
  }
}

// A burst is a ball of points that grows, while the points shrink.
const speck = () => new Vector3().randomDirection().multiplyScalar(Math.random());
const ball = new BufferGeometry().setFromPoints(Array.from({ length: 60 }, speck));
export const sparks = new Group();

export function burst({ x, y, z }, { color, speed }) {
  const points = Object.assign(new Points(ball, new PointsMaterial({ color, size: 0.25 })), { speed });
  points.position.set(x, y + 1, z);
  sparks.add(points);
}

export function moveSparks(seconds) {
  for (const points of [...sparks.children]) {
    points.scale.addScalar(points.speed * seconds);
    if ((points.material.size -= 0.3 * seconds) <= 0) points.removeFromParent().material.dispose();
  }
}
