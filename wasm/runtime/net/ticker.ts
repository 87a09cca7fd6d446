/** After a stall, at most this many milliseconds are caught up. */
const longestCatchUp = 250;

/** Calls `tick` at a steady rate, without drift, with the milliseconds that it is late. Gives the function that stops it. */
export function startTicking(tickRate: () => number, tick: (lateness: number) => void): () => void {
  let due = performance.now();
  let timer = setTimeout(run);
  function run(): void {
    const now = performance.now();
    const lateness = Math.max(0, now - due);
    due = Math.max(due, now - longestCatchUp) + 1000 / tickRate();
    // Before the tick, so that the tick can stop it.
    timer = setTimeout(run, Math.max(0, due - now));
    tick(lateness);
  }
  return () => clearTimeout(timer);
}
