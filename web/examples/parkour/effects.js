// Sparks and chimes. They follow from how a run differs from the last frame's, so a replay cannot repeat them.
import { BoxGeometry, Group, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import { runOf } from './game.js';

/** By the value of a run that has risen. Notes are in semitones above 440 Hz, and `beat` in seconds. */
const effects = {
  dashedAt: { count: 12, speed: 1.5, notes: [-5, 0, 5], beat: 0.025 },
  shovedAt: { count: 24, speed: 4, notes: [-17, -22], beat: 0.05 },
  falls: { count: 24, speed: 3, notes: [-5, -9, -14], beat: 0.09 },
  checkpoint: { count: 50, speed: 5, notes: [7, 10, 15], beat: 0.09 },
  finishedAt: { count: 150, speed: 8, notes: [3, 7, 10, 15, 10, 15, 19], beat: 0.09 },
};

let audio;
addEventListener('click', () => (audio ??= new AudioContext())); // Browsers allow sound only after a gesture.

export function chime({ notes, beat }) {
  if (!audio) return;
  for (const [i, note] of notes.entries()) {
    const start = audio.currentTime + i * beat;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency: 440 * 2 ** (note / 12) });
    const volume = new GainNode(audio, { gain: 0.12 });
    volume.gain.setTargetAtTime(0, start, beat);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 6 * beat);
  }
}

const cube = new BoxGeometry(0.14, 0.14, 0.14).translate(0, 0.4, 0);
const confetti = ['#ffd23f', '#ff6b57', '#3ddc97', '#fff'].map((color) => new MeshBasicMaterial({ color }));
export const sparks = new Group();

function burst(feet, { count, speed }) {
  for (let i = 0; i < count; i++) {
    const spark = new Mesh(cube, confetti[i % confetti.length]);
    const velocity = new Vector3().randomDirection().setY(Math.random()).multiplyScalar(speed);
    spark.userData = { velocity, life: 0.4 + speed / 6 };
    spark.position.copy(feet);
    sparks.add(spark);
  }
}

export function moveSparks(seconds) {
  for (const spark of [...sparks.children]) {
    const { velocity } = spark.userData;
    const life = (spark.userData.life -= seconds);
    velocity.y -= 7 * seconds;
    spark.position.addScaledVector(velocity, seconds);
    spark.scale.setScalar(Math.min(1, 2 * life));
    if (life <= 0) spark.removeFromParent();
  }
}

const lastRuns = new WeakMap();

export function showEffects(player, feet, isOwn) {
  const run = runOf(player);
  const last = lastRuns.get(player) ?? run;
  lastRuns.set(player, run);
  const risen = Object.keys(effects).findLast((name) => run[name] > last[name]);
  if (risen) burst(feet, effects[risen]);
  if (risen && isOwn) chime(effects[risen]);
}
