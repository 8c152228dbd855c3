// Run from the top of the repository, to which these paths are relative.
import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: "Players' text must stay text. Use textContent or append.",
}));

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-restricted-properties': ['error', ...markup],
      'no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['cmd/sim/web/client/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  { files: ['cmd/sim/web/page/**'], languageOptions: { globals: globals.browser } },
  { files: ['cmd/sim/web/test/**', '**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
];
