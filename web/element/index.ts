import { VoxstepSandbox } from './element.js';

export { VoxstepSandbox, type VoxstepSandboxEventMap } from './element.js';

declare global {
  interface HTMLElementTagNameMap {
    'voxstep-sandbox': VoxstepSandbox;
  }
}

// A server has no registry, and a page may run this twice.
if (typeof customElements !== 'undefined' && !customElements.get('voxstep-sandbox')) {
  customElements.define('voxstep-sandbox', VoxstepSandbox);
}
