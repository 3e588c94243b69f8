// Gives both stores of the page's origin.
(() => {
  /** @param {Storage} store */
  const entries = (store) => Object.entries(store).map(([name, value]) => ({ name, value }));
  return { origin: location.origin, localStorage: entries(localStorage), sessionStorage: entries(sessionStorage) };
})();
