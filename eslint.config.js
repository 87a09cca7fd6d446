import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import imports, { createNodeResolver } from 'eslint-plugin-import-x';
import globals from 'globals';
import ts from 'typescript-eslint';

const inexactMath = 'sin cos tan asin acos atan atan2 pow exp log log2 log10 hypot cbrt random'.split(' ');

/** Each folder may import only from those before it. */
const runtime = ['scene', 'formats', 'net', 'host', 'cli'].map((name) => `wasm/runtime/${name}`);
const web = ['three', 'ui', 'stage', 'importing', 'network', 'element', 'sandbox'].map(
  (name) => `web/${name}`,
);
const layers = ['wasm/core', ...runtime, ...web];

const layout = layers.map((folder, at) => ({ target: folder, from: layers.slice(at + 1) })).slice(0, -1);

export default defineConfig(
  globalIgnores(['**/node_modules', '**/build', '**/dist', '**/*.generated.ts']),
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['wasm/**/*.ts', 'web/**/*.ts'],
    plugins: { imports },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.js'] } })],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Such an interface gives a name to a type that is inferred.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      'imports/no-restricted-paths': ['error', { zones: layout }],
      'imports/no-cycle': ['error', { ignoreExternal: true, includeTypes: true }],
    },
  },
  {
    files: ['wasm/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group: ['three', 'three/*'], message: 'wasm/ runs without a DOM.' }] },
      ],
      'no-restricted-properties': [
        'error',
        ...inexactMath.map((property) => ({
          object: 'Math',
          property,
          message: 'Its result differs between engines, so it must not reach the simulation.',
        })),
      ],
    },
  },
);
