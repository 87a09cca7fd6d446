// Usage: node run.js [PLATFORM...]     holds each platform (default: all) against Node and the pinned hashes
//        node run.js --pin [SCENE...]  pins what Node gives now (default: all scenes)
import { readFileSync, writeFileSync } from 'node:fs';
import { difference, differenceFromPins, pinsFile, pinsOf } from './compare.js';
import { platforms } from './platforms.js';
import { scenes } from './scenes.js';
import { interrupted } from './script.js';

const BASELINE = 'node-simd';
const names = Object.keys(scenes);
const scripts = Object.values(scenes);
const baseline = await platforms[BASELINE](scripts);

function chosen(wanted, known) {
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no "${unknown}". Choose from: ${known.join(', ')}`);
  return wanted.length ? wanted : known;
}

function pin(wanted) {
  const pins = JSON.parse(readFileSync(pinsFile));
  for (const name of chosen(wanted, names)) pins[name] = pinsOf(baseline[names.indexOf(name)]);
  writeFileSync(pinsFile, JSON.stringify(pins, null, 2));
}

function report(title, differences) {
  const faults = differences.flatMap((text, i) => (text ? [`\n  "${names[i]}" ${text}`] : []));
  console.log(`${title.padEnd(16)}${faults.join('') || `the same bits in ${baseline.flat().length} ticks`}`);
  if (faults.length) process.exitCode = 1;
}

async function check(wanted) {
  report(
    'pinned hashes',
    names.map((name, i) => differenceFromPins(name, baseline[i])),
  );
  // The baseline runs straight through and all others with rollbacks and reloads, so that those are held too.
  for (const platform of chosen(wanted, Object.keys(platforms))) {
    const traces = await platforms[platform](scripts.map(interrupted));
    report(
      platform,
      traces.map((trace, i) => difference(trace, baseline[i])),
    );
  }
}

const words = process.argv.slice(2);
await (words[0] === '--pin' ? pin(words.slice(1)) : check(words));
