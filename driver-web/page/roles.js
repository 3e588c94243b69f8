// Names the role of an element, in the engine's terms.

/** @param {Record<string, string>} table Each role, and the names that have it. */
function byName(table) {
  return new Map(Object.entries(table).flatMap(([role, names]) => names.split(' ').map((name) => [name, role])));
}

const ARIA_ROLES = byName({
  Button: 'button',
  Link: 'link',
  TextField: 'textbox spinbutton',
  SearchField: 'searchbox',
  Checkbox: 'checkbox',
  Radio: 'radio',
  RadioGroup: 'radiogroup',
  Switch: 'switch',
  ComboBox: 'combobox',
  ListBox: 'listbox',
  Option: 'option',
  Slider: 'slider',
  Tab: 'tab',
  TabList: 'tablist',
  TabPanel: 'tabpanel',
  Menu: 'menu menubar',
  MenuItem: 'menuitem menuitemcheckbox menuitemradio',
  Tree: 'tree',
  TreeItem: 'treeitem',
  Heading: 'heading',
  Paragraph: 'paragraph',
  Image: 'img image',
  List: 'list feed',
  ListItem: 'listitem',
  Table: 'table grid treegrid',
  Row: 'row',
  Cell: 'cell gridcell',
  ColumnHeader: 'columnheader',
  RowHeader: 'rowheader',
  Article: 'article',
  Region: 'region group figure',
  Form: 'form search',
  Dialog: 'dialog alertdialog',
  Alert: 'alert',
  Status: 'status log',
  Tooltip: 'tooltip',
  Progress: 'progressbar meter',
  Header: 'banner',
  Footer: 'contentinfo',
  Main: 'main',
  Sidebar: 'complementary',
  Navigation: 'navigation',
  Toolbar: 'toolbar',
});

const TAG_ROLES = byName({
  Button: 'button summary',
  TextField: 'textarea',
  Option: 'option',
  Heading: 'h1 h2 h3 h4 h5 h6',
  Paragraph: 'p',
  Label: 'label legend caption',
  Image: 'img svg canvas video',
  List: 'ul ol menu',
  ListItem: 'li',
  Table: 'table',
  Row: 'tr',
  Cell: 'td',
  Article: 'article',
  Region: 'section fieldset details figure optgroup',
  Form: 'form search',
  Dialog: 'dialog',
  Status: 'output',
  Progress: 'progress meter',
  Header: 'header',
  Footer: 'footer',
  Main: 'main',
  Sidebar: 'aside',
  Navigation: 'nav',
});

const INPUT_ROLES = byName({
  Button: 'button submit reset image',
  Checkbox: 'checkbox',
  Radio: 'radio',
  Slider: 'range',
  FileField: 'file',
  SearchField: 'search',
});

/** The roles that a user operates. */
export const CONTROLS = new Set([
  'Button',
  'Link',
  'TextField',
  'SearchField',
  'FileField',
  'Checkbox',
  'Radio',
  'Switch',
  'ComboBox',
  'Option',
  'Slider',
  'Tab',
  'MenuItem',
  'TreeItem',
]);

/** @param {Element} element Whether it is the outermost element of a rich-text editor. */
export function isEditor(element) {
  return (
    (element.hasAttribute('contenteditable') &&
      /** @type {HTMLElement} */ (element).isContentEditable &&
      !element.parentElement?.isContentEditable) ||
    (document.designMode === 'on' && element === document.body)
  );
}

/** @param {Element} element Whether it is a native field that takes typing. */
export function isTextInput(element) {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && (element.type === 'search' || !INPUT_ROLES.has(element.type));
}

/** @param {Element} cell Whether a plain cell is in the head of its table, or in a first row that is made as one. */
function isHeadingCell(cell) {
  const row = cell.parentElement;
  if (!row || row.parentElement?.localName === 'thead') return Boolean(row);
  if (row.previousElementSibling || !row.nextElementSibling || row.parentElement?.previousElementSibling) return false;
  /** @param {Element} other */
  const isTitle = (other) => /head/i.test(`${row.className} ${other.className}`) || !other.textContent?.trim();
  return row.children.length > 1 && [...row.children].every(isTitle) && Boolean(row.textContent?.trim());
}

/** @param {Element} cell */
function headerRole(cell) {
  const scope = cell.getAttribute('scope');
  if (scope) return scope.startsWith('row') ? 'RowHeader' : 'ColumnHeader';
  const row = cell.parentElement;
  return row?.parentElement?.localName !== 'thead' && row?.querySelector(':scope > td:not(:empty)')
    ? 'RowHeader'
    : 'ColumnHeader';
}

/**
 * @param {Element} element
 * @param {string} tag
 * @returns {string} Empty for a generic element.
 */
export function roleOf(element, tag) {
  if (tag === 'iframe' || tag === 'frame') return 'Frame';
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'ListBox' : 'ComboBox';
  const stated = element.getAttribute('role');
  if (stated) {
    const role = stated
      .split(' ')
      .map((name) => ARIA_ROLES.get(name))
      .find(Boolean);
    if (role) return role;
    if (/^(none|presentation)$/.test(stated) && !element.matches('a, button, input, textarea, img, svg')) return '';
  }
  if (tag === 'input') return INPUT_ROLES.get(/** @type {HTMLInputElement} */ (element).type) ?? 'TextField';
  if (tag === 'a') return element.hasAttribute('href') ? 'Link' : '';
  if (tag === 'td' && isHeadingCell(element)) return 'ColumnHeader';
  if (tag === 'th') return headerRole(element);
  return isEditor(element) ? 'TextField' : (TAG_ROLES.get(tag) ?? '');
}
