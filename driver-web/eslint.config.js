import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      // The driver joins the modules by dropping their import lines.
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration',
          message: 'Use plain named imports and exports.',
        },
      ],
    },
  },
];
