/* exported writeStorage */

/**
 * Fills both stores, unless the page has moved on to another origin.
 * @param {string} json An origin with its entries.
 */
function writeStorage(json) {
  const given = JSON.parse(json);
  if (given.origin !== location.origin) return false;
  for (const { name, value } of given.localStorage) localStorage.setItem(name, value);
  for (const { name, value } of given.sessionStorage) sessionStorage.setItem(name, value);
  return true;
}
