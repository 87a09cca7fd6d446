export const withSliders = `:host([sliders]:not([sliders='']))`;
/** Of the picture, in pixels. */
export const leastHeight = 120;

// Colours derive from the page's text colour, so they follow any theme, however it is switched.
const css = `
:host {
  /* In a page without a doctype, a block would let the height of 100% inside it mean the window. */
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  position: relative;
  box-sizing: border-box;
  width: min(100%, 820px);
  max-width: 100%;
  min-width: 0;
  min-height: 0;
  aspect-ratio: 3 / 2;
  border-radius: var(--voxstep-radius, 10px);
  -webkit-tap-highlight-color: transparent;
}
${withSliders} { aspect-ratio: auto; }
:host([hidden]), [hidden], :is(p, [part=sliders]):empty { display: none !important; }
:host(:fullscreen) { border-radius: 0; color: #f1f4f8 !important; background: #151a23 !important; color-scheme: dark; }
* { box-sizing: border-box; margin: 0; }

/* The frame fills this. Where the page leaves the height open, an empty box behind the frame can hold a shape. */
.sizer {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
  border-radius: inherit;
}
.sizer::before, [part=frame] { grid-area: 1 / 1; }

[part=frame] {
  --line: var(--voxstep-border, color-mix(in srgb, currentColor 18%, transparent));
  --wash: color-mix(in srgb, currentColor 11%, transparent);
  --track: color-mix(in srgb, currentColor 24%, transparent);
  --accent: var(--voxstep-accent, #2f7d4f);
  --voxstep-touch-bottom: 10px;
  position: relative;
  display: flex;
  flex-direction: column;
  /* As wide as a video, where the page leaves the width to the content. */
  container-type: inline-size;
  contain-intrinsic-inline-size: 300px;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: inherit;
  color: var(--voxstep-color, inherit);
  background: var(--voxstep-background, color-mix(in srgb, currentColor 4%, transparent));
  font-family: var(--voxstep-font, system-ui, sans-serif);
  font-size: 13px;
  font-style: normal;
  font-weight: 400;
  line-height: 1.4;
  text-align: start;
  white-space: normal;
}
.screen { position: relative; flex: 1 1 0; min-height: 0; }
/* Where the page fixes the height, the picture gives way first, down to a limit. Then the sliders scroll. */
${withSliders} .screen { flex: 1 1000 auto; min-height: min(50%, 60cqw, ${leastHeight}px); aspect-ratio: 33 / 20; }
[part=picture], canvas, [part=message] { position: absolute; inset: 0; width: 100%; height: 100%; }
[part=picture] { outline: none; container-type: size; }
.ready [part=picture] { cursor: pointer; }
.playing [part=picture] { cursor: grab; }
[part=picture]:focus-visible::after, .playing [part=picture]::after {
  content: '';
  position: absolute;
  inset: 0;
  border: 3px solid var(--accent);
  box-shadow: inset 0 0 0 1px #fff;
  border-radius: calc(var(--voxstep-radius, 10px) - 1px) calc(var(--voxstep-radius, 10px) - 1px) 0 0;
  pointer-events: none;
}
:host(:fullscreen) [part=picture]::after { content: none; }
:host(:fullscreen) [part=frame] { border: 0; }

[part=caption], [part=hint], [part=note], [part=warning] {
  position: absolute;
  padding: 4px 10px;
  border-radius: 7px;
  color: #fff;
  background: #131821c7;
  overflow-wrap: anywhere;
  pointer-events: none;
}
[part=caption], [part=hint], [part=note] { inset: auto 0 10px; width: fit-content; max-width: 94%; margin: auto; text-align: center; }
[part=caption] { font-size: 14px; }
[part=hint], [part=note] { inset: 10px 0 auto; background: #131821; }
[part=hint] { display: none; }
[part=frame]:not(.playing) :focus-visible > [part=hint] { display: block; }
[part=warning] { inset: 0 0 auto; border-radius: 0; color: #3d2a00; background: #ffe9b3; font-size: 12px; white-space: pre-line; }
.playing [part=warning] { display: none; }
.failed .screen { display: flex; flex-direction: column; }
.failed :is([part=message], [part=warning]) { position: static; }

/* Under the picture, since any corner of it may hold the player. It has its room before the scene has loaded. */
[part=readout] { display: none; flex: none; align-items: center; height: 24px; padding: 0 12px; overflow: hidden; border-top: 1px solid var(--line); font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; direction: ltr; }
[part=readout]:not(:empty), :host([overlays*=readout i]) [part=readout] { display: flex; }
[part=readout] > * { flex: 0 1 10em; }
[part=readout] > * + * { margin-left: 0.35em; padding-left: 0.35em; border-left: 1px solid var(--track); }

[part=message] { display: grid; place-content: safe center; padding: 12px 20px; overflow: auto; }
.ready [part=message], .waiting [part=message] { display: none; }
[part=frame]:not(.ready) :is([part=caption], [part=readout] > *) { display: none; }
.loading [part=message] { opacity: 0.65; pointer-events: none; }
[role=alert] { display: grid; gap: 6px; max-width: 36em; overflow-wrap: anywhere; }
[role=alert] strong { display: flex; align-items: center; gap: 8px; font-size: 14px; font-weight: 600; }
[role=alert] .icon { color: #d9822b; }
.alt { font-style: italic; opacity: 0.75; }

[part=bar] { display: flex; flex: none; align-items: center; gap: 2px; height: 42px; padding: 0 5px; border-top: 1px solid var(--line); }
.guide { flex: 1; min-width: 0; padding: 0 6px; overflow: hidden; max-height: 30px; font-size: 11.5px; line-height: 15px; opacity: 0.8; }
.icon { flex: none; width: 17px; height: 17px; }
button {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 7px;
  min-width: 34px;
  height: 32px;
  padding: 0;
  border: 0;
  border-radius: 7px;
  color: inherit;
  background: none;
  font: inherit;
  cursor: pointer;
}
button:disabled { opacity: 0.35; cursor: default; }
button:focus-visible, input:focus-visible { outline: 2px solid; outline-offset: 0; }
.take-over { height: 30px; padding: 0 11px; color: var(--voxstep-on-accent, #fff); background: var(--accent); font-weight: 600; }
.take-over:focus-visible { outline-color: var(--accent); outline-offset: 2px; }
@media (hover: hover) {
  .icon-button:enabled:hover { background: var(--wash); }
  .take-over:enabled:hover { filter: brightness(1.1); }
}

[part=sliders] {
  display: grid;
  min-height: 0;
  overflow-y: auto;
  grid-template-columns: repeat(auto-fit, minmax(min(120px, 100%), 1fr));
  gap: 6px 20px;
  padding: 9px 14px 8px;
  border-top: 1px solid var(--line);
}
[inert] label { opacity: 0.35; }
label { display: grid; grid-template-columns: 1fr auto; align-content: space-between; column-gap: 8px; font-size: 12.5px; }
label.toggle { display: flex; align-items: center; }
.value { font-variant-numeric: tabular-nums; font-weight: 600; white-space: nowrap; }
input { accent-color: var(--accent); cursor: pointer; }
input[type=range] { grid-column: 1 / -1; width: 100%; height: 24px; appearance: none; background: linear-gradient(var(--track) 0 0) center / 100% 4px no-repeat; color: inherit; }
input::-webkit-slider-thumb { width: 16px; height: 16px; border: 2px solid #fff; border-radius: 50%; background: var(--accent); box-shadow: 0 0 0 1px var(--accent); appearance: none; }
input::-moz-range-thumb { width: 12px; height: 12px; border: 2px solid #fff; border-radius: 50%; background: var(--accent); box-shadow: 0 0 0 1px var(--accent); }

@media print {
  .waiting [part=picture]::before { content: attr(aria-label); display: block; padding: 20px; }
}
@container (max-width: 440px) {
  [part=caption] { bottom: 5px; padding: 2px 8px; font-size: 12px; }
  [part=readout] { height: 20px; padding: 0 4px 0 8px; font-size: min(3.1cqw, 12px); }
  [part=hint] { top: 5px; padding: 2px 8px; font-size: 12px; }
  [part=touch-stick] { scale: 0.8; transform-origin: -40% 100%; }
  [part=touch-jump], [part=touch-sneak], [part=touch-use] { scale: 0.82; }
  [part=message] { padding: 8px 12px; font-size: 12px; }
}
@container (max-width: 440px) and (min-height: 190px) {
  /* Its usual place is in front of the player. */
  [part=touch-crawl] { translate: 76px -72px; }
}
@container (max-width: 285px) {
  .take-over { gap: 0; padding: 0; font-size: 0; }
  .guide { visibility: hidden; padding: 0; }
  [part=caption] { bottom: 2px; padding: 1px 5px; font-size: 10px; line-height: 1.2; }
  button { min-width: 28px; }
}
`;

let sheet: CSSStyleSheet | undefined;

export function sharedStyles(): CSSStyleSheet {
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
  return sheet;
}
