// Names the frameworks of a page, by the traces that each leaves.

const MOST_ELEMENTS = 500;

/** @param {string | undefined} reactVersion */
export function frameworksInUse(reactVersion) {
  const page = /** @type {any} */ (window);
  const elements = /** @type {any[]} */ ([...document.querySelectorAll('body, body *')].slice(0, MOST_ELEMENTS));
  const holder = (/** @type {RegExp} */ key) => elements.find((element) => Object.keys(element).some((own) => key.test(own)));
  /** Each is its version, or else whether it is there. */
  const traces = {
    'Next.js': page.next?.version ?? Boolean(page.__NEXT_DATA__),
    React: reactVersion ?? Boolean(holder(/^__react(Fiber|Container|InternalInstance)\$/)),
    Nuxt: Boolean(page.__NUXT__ ?? page.useNuxtApp),
    Vue: holder(/^__vue_app__$/)?.__vue_app__.version ?? Boolean(holder(/^__vue__$/)),
    Angular: document.querySelector('[ng-version]')?.getAttribute('ng-version'),
    AngularJS: page.angular?.version?.full,
    Svelte: Boolean(page.__svelte),
    Preact: Boolean(holder(/^__k$/)),
    Solid: Boolean(/** @type {any} */ (document)._$DX_DELEGATE),
    Ember: Boolean(document.querySelector('.ember-application')),
    Lit: page.litElementVersions?.[0],
    'Alpine.js': page.Alpine?.version,
    htmx: page.htmx?.version,
    jQuery: page.jQuery?.fn?.jquery,
  };
  return Object.entries(traces).flatMap(([name, trace]) => (trace ? [trace === true ? name : `${name} ${trace}`] : []));
}
