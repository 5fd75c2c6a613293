// The rules that scripts/lint applies to the page's scripts.
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {files: ['**/*.cjs'], languageOptions: {globals: globals.node}},
  {
    files: ['**/*.js'],
    languageOptions: {sourceType: 'script'},
    // The scripts share their names, and tsc checks that each one is defined.
    rules: {'no-undef': 'off', eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error'},
  },
];
