import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/node_modules/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }], eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['**/*.test.mjs'], languageOptions: { globals: globals.node } },
];
