// The rules that scripts/lint applies to all JavaScript.
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {files: ['**/*.cjs', '**/*.mjs'], languageOptions: {globals: globals.node}},
  {
    files: ['packages/**/*.js', 'examples/**/*.js', 'tests/**/*.js', 'packaging/web/lesson/*.js'],
    languageOptions: {globals: {...globals.browser, ...globals.node}},
    rules: {eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error'},
  },
  {
    files: ['packaging/web/*.js'],
    languageOptions: {sourceType: 'script'},
    // The scripts share their names, and tsc checks that each one is defined.
    rules: {'no-undef': 'off', eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error'},
  },
];
