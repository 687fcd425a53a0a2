import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// The language lets engines round these as they like.
const inexact =
  'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh';
const exactOnly = 'Its result differs between engines. Use + - * /, Math.sqrt or src/core/maths.ts.';
const noClock = 'Deciding code counts ticks and work, never time.';

export default defineConfig(
  { ignores: ['**/dist', 'site', 'test/**/fixtures'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: { eqeqeq: 'error', 'no-eval': 'error', 'no-implied-eval': 'error', 'no-new-func': 'error' },
  },
  {
    files: ['**/*.js', '**/*.mjs'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  {
    // These are only compiled. Each expected error quotes the compiler, and some values are there for their types.
    files: ['test/types/project/**'],
    rules: {
      '@typescript-eslint/ban-ts-comment': ['error', { minimumDescriptionLength: 3 }],
      '@typescript-eslint/no-unused-vars': 'off',
    },
  },
  {
    files: ['src/**/*.ts', 'bench/**/*.ts', 'studio/**/*.{ts,tsx}', 'examples/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/cli/**', 'src/adapters/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Use a seeded stream from src/core/random.ts.' },
        ...inexact.split(' ').map((property) => ({ object: 'Math', property, message: exactOnly })),
        { property: 'localeCompare', message: 'Its order depends on the machine. Compare with <.' },
      ],
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance', 'setTimeout', 'setInterval'].map((name) => ({ name, message: noClock })),
        ...['process', 'Buffer', 'crypto', 'globalThis', 'structuredClone'].map((name) => ({
          name,
          message: 'The library must give the same result on every JavaScript engine.',
        })),
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'BinaryExpression[operator="**"], AssignmentExpression[operator="**="]', message: exactOnly },
      ],
    },
  },
);
