import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const inexactMath = 'sin cos tan asin acos atan atan2 pow exp log log2 log10 hypot cbrt random'.split(' ');

export default defineConfig(
  globalIgnores(['**/node_modules', '**/build', '**/dist', '**/*.generated.ts']),
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['wasm/**/*.ts', 'web/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['wasm/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group: ['**/web/**', 'three', 'three/*'], message: 'wasm/ runs without a DOM.' }] },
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
