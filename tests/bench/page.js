// What a frame of the sandbox costs with a crowd: node tests/bench/page.js [creatures]
import { launchBrowser } from '../support/browser.js';
import { openSandbox, serveSandbox } from '../support/sandbox.js';

const creatures = Number(process.argv[2] ?? 10_000);
const targets = { drawCalls: 100, milliseconds: 8 };

/**
 * Runs in the page. It drives the page's own frame function on a made-up clock of 60 frames a second, so that
 * one frame in three holds a tick whatever the machine's speed.
 */
async function measure(count) {
  const app = window.sandbox;
  const context = app.renderer.getContext();
  app.renderer.setAnimationLoop(null);
  if (!app.apply({ type: 'setCrowd', count }) && app.session.crowd.count !== count) {
    throw new Error(`The crowd cannot hold ${count} creatures`);
  }
  // Drawing in software would take the cores from what is measured. All that leads up to a draw call still runs.
  for (const name of [
    'clear',
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
  ]) {
    context[name] = () => {};
  }

  const [warmUp, measured] = [300, 900];
  const frames = [];
  app.stage.clock.reset();
  for (let frame = 0; frame < warmUp + measured; frame++) {
    const { tick } = app.source.world;
    app.frame((frame * 1000) / 60);
    const { script, draw } = app.timing;
    const ticked = app.source.world.tick > tick;
    frames.push({ script, all: script + draw, ticked, calls: app.renderer.info.render.calls });
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { frames: frames.slice(warmUp), bodies: app.source.world.bodyCount };
}

function summary(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => Number(sorted[Math.floor(share * (sorted.length - 1))].toFixed(1));
  const mean = Number((values.reduce((sum, value) => sum + value) / values.length).toFixed(2));
  return { mean, median: at(0.5), p95: at(0.95), p99: at(0.99) };
}

const [server, browser] = await Promise.all([serveSandbox(), launchBrowser({ gpuCompositing: true })]);
try {
  const { page, errors } = await openSandbox(browser, `${server.url}#scene=crowd`, { everyFrame: true });
  const { frames, bodies } = await page.evaluate(measure, creatures);
  if (errors.length > 0) throw new Error(errors.join('\n'));

  const script = summary(frames.map((frame) => frame.script));
  const drawCalls = Math.max(...frames.map((frame) => frame.calls));
  console.log(
    `The sandbox with ${bodies - 1} creatures, over ${frames.length} frames. Milliseconds a frame:`,
  );
  console.table({
    'JavaScript and wasm': script,
    '… in frames with a tick': summary(frames.filter((frame) => frame.ticked).map((frame) => frame.script)),
    '… with three.js and its uploads': summary(frames.map((frame) => frame.all)),
  });
  const verdict = (value, target) =>
    `${value} (target: under ${target}, ${value < target ? 'met' : 'MISSED'})`;
  console.log(`95th percentile: ${verdict(script.p95, targets.milliseconds)}`);
  console.log(`Draw calls: ${verdict(drawCalls, targets.drawCalls)}`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
