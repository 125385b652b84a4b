// Covers all the JavaScript in the project; patterns are relative to its top folder.
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', '**/node_modules/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      'array-callback-return': 'error',
      'consistent-return': 'error',
      curly: 'error',
      eqeqeq: 'error',
      'max-depth': ['error', 4],
      'no-duplicate-imports': 'error',
      'no-else-return': 'error',
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-self-compare': 'error',
      'no-shadow': 'error',
      'no-throw-literal': 'error',
      'no-unused-expressions': 'error',
      'no-unused-vars': ['error', { ignoreRestSiblings: true }],
      'no-var': 'error',
      'object-shorthand': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['static/**'], languageOptions: { globals: globals.nodeBuiltin } },
  // Browser tests hand functions to the page, so they use both sets of globals.
  { files: ['static/**', 'tests/browser/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['static/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: "Users' text must stay text: build nodes instead.",
        })),
      ],
    },
  },
];
