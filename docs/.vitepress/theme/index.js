import { withBase } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import { defaults } from '../../../web/element/defaults.ts';
import './manual.css';

export default {
  extends: DefaultTheme,
  enhanceApp() {
    if (import.meta.env.SSR) return;
    defaults.sandbox = new URL(withBase('/sandbox/'), location.href).href;
    import('../../../web/element/index.ts');
    import('../../../web/network/figure.ts');
  },
};
