import { expect, onTestFinished, test, vi } from 'vitest';
import { Meter } from '../../../wasm/runtime/cli/server/meter.ts';
import { startTicking } from '../../../wasm/runtime/net/ticker.ts';

test('the longest tick includes whatever kept it from starting', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => [vi.useRealTimers(), vi.restoreAllMocks()]);
  const host = { authority: { links: [] }, simulation: { world: { bodyCount: 0 } } };
  const meter = new Meter(host, { bytesSent: 0, bytesReceived: 0 });
  startTicking(
    () => 20,
    (lateness) => meter.record(2, lateness),
  );
  for (now of [0, 50, 1600]) vi.advanceTimersToNextTimer();
  expect(meter.report()).toMatchObject({ medianTickMs: 2, longestTickMs: 1502 });
  expect(meter.report().longestTickMs).toBe(0);
});
