// Counts React's re-renders, through the hook that it offers to developer tools.

/** The tags of function, class, forwardRef and simple memo components. */
const COMPONENT_TAGS = [0, 1, 11, 15];
/** React's flag for a component whose function ran. */
const PERFORMED_WORK = 1;
const MOST_LISTED = 20;

/** It must run before React loads. Gives the function that reads React's version and the counts. */
export function watchReact() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<number, { version?: string }>} */
  const renderers = new Map();

  const countCommit = (/** @type {any} */ root) => {
    for (const fibers = [root.current]; fibers.length > 0;) {
      const fiber = fibers.pop();
      // Without an earlier self, it and all that it holds are new.
      if (!fiber.alternate) continue;
      if (COMPONENT_TAGS.includes(fiber.tag) && (fiber.flags ?? fiber.effectTag) & PERFORMED_WORK) {
        const name = fiber.type.displayName || fiber.type.name || fiber.type.render?.name || 'Anonymous';
        counts.set(name, (counts.get(name) ?? 0) + 1);
      }
      if (fiber.child === fiber.alternate.child) continue;
      for (let child = fiber.child; child; child = child.sibling) fibers.push(child);
    }
  };

  if (document.readyState === 'loading') {
    /** @type {any} */ (window).__REACT_DEVTOOLS_GLOBAL_HOOK__ ??= {
      renderers,
      supportsFiber: true,
      inject: (/** @type {{ version?: string }} */ renderer) => renderers.set(renderers.size + 1, renderer).size,
      onCommitFiberRoot: (/** @type {number} */ _id, /** @type {any} */ root) => countCommit(root),
      onCommitFiberUnmount() {},
    };
  }
  return () => ({
    version: renderers.get(1)?.version,
    renders: [...counts].map(([component, count]) => ({ component, count })).sort((a, b) => b.count - a.count).slice(0, MOST_LISTED),
  });
}
