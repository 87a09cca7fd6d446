// Mistakes in an element's markup that still leave a scene to show.
import { Names } from '../../wasm/runtime/scene/format/names.js';
import type { Scene } from '../../wasm/runtime/scene/index.js';
import { idleRules } from '../../wasm/runtime/scene/simulation/idle-rules.js';
import { attributeNames } from './attributes.js';
import { codeBlockOf, manglingOf } from './inline-scene.js';
import type { Run } from './run.js';
import { readSettings } from './settings.js';
import { sizeWarnings } from './size.js';

const attributes = new Names('attribute', attributeNames);
const mostIdleRules = 3;

/** Frameworks add attributes of their own, so only a near miss of one of ours counts. */
function misspeltAttributes(element: Element): string[] {
  return element.getAttributeNames().flatMap((name) => {
    const isForeign = name in element || name === 'class' || /^(data|aria)-|[:_@]/.test(name);
    const meant = isForeign ? undefined : attributes.nearest(name);
    return meant ? `Unknown attribute "${name}"; did you mean "${meant}"?` : [];
  });
}

const pageContent =
  'p, div, h1, h2, h3, h4, h5, h6, ul, ol, pre, table, section, figure, footer, voxstep-sandbox';

/**
 * HTML ignores the slash of `<voxstep-sandbox />`, and puts all that follows inside the element.
 * Words or an image in there are taken for a fallback that the author meant.
 */
function lacksEndTag(element: Element): boolean {
  const scene = codeBlockOf(element);
  return (
    element.nextSibling === null &&
    [...element.children].some((child) => child !== scene && child.matches(pageContent))
  );
}

export function warningsFor(element: Element, run?: Run, scene?: Scene): string[] {
  const warnings = [...misspeltAttributes(element), ...sizeWarnings(element)];
  // Without a scene, the error has said it.
  const mangling = scene && manglingOf(element);
  if (mangling) warnings.push(mangling);
  if (lacksEndTag(element)) {
    warnings.push(
      `This figure hides the content inside it. If you closed its tag with "/>", write </${element.localName}> instead.`,
    );
  }
  if (run && !run.crowd && readSettings(element).sliders.includes('crowd')) {
    warnings.push('The slider "crowd" needs a scene in which a group of creatures has a "maxCount".');
  }
  return [...warnings, ...(scene ? idleRules(scene).slice(0, mostIdleRules) : [])];
}
