import javascript from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/', '**/samples/'] },
  javascript.configs.recommended,
  // Tests run in Node, and send functions to the browser.
  { files: ['tests/**/*.{ts,mts}'], extends: [typescript.configs.recommended] },
  { files: ['**/*.{js,mjs,mts}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
);
