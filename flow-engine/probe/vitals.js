// Measures loading, stability and responsiveness from the browser's own performance entries.

/** The browser keeps slower interactions than this for an observer that comes late. */
const BUFFERED_INTERACTION = 104;
const SHORTEST_INTERACTION = 16;

/**
 * The largest burst of shifts: those under 1 s apart, for 5 s at most.
 * @param {any[]} shifts
 */
function cumulativeShift(shifts) {
  let [largest, burst, first, last] = [0, 0, -Infinity, -Infinity];
  for (const { startTime, value } of shifts.filter((shift) => !shift.hadRecentInput)) {
    if (startTime - last >= 1000 || startTime - first >= 5000) [burst, first] = [0, startTime];
    burst += value;
    last = startTime;
    largest = Math.max(largest, burst);
  }
  return largest;
}

/**
 * The slowest interaction, passing over one in each fifty.
 * @param {any[]} events
 */
function interactionToPaint(events) {
  /** @type {Map<number, number>} */
  const slowest = new Map();
  for (const { interactionId, entryType, duration } of events) {
    if (interactionId || entryType === 'first-input') slowest.set(interactionId, Math.max(slowest.get(interactionId) ?? 0, duration));
  }
  const durations = [...slowest.values()].sort((a, b) => b - a);
  const count = /** @type {any} */ (performance).interactionCount ?? durations.length;
  return durations.at(Math.min(Math.floor(count / 50), durations.length - 1));
}

/**
 * What frames have loaded is not among the page's own entries.
 * @param {Window} parent
 * @returns {any[]}
 */
function frameResources(parent) {
  return Array.from({ length: parent.length }, (_, index) => parent[index]).flatMap((frame) => {
    try {
      return [...frame.performance.getEntriesByType('resource'), ...frameResources(frame)];
    } catch {
      return [{ encodedBodySize: 0, requestStart: 0 }];
    }
  });
}

/** Starts observing, and gives the function that reads the measures. One that this browser lacks is left out. */
export function watchVitals() {
  const isEarly = document.readyState === 'loading';
  const observe = (/** @type {string} */ type, options = {}) => {
    if (!PerformanceObserver.supportedEntryTypes.includes(type)) return () => undefined;
    /** @type {any[]} */
    const entries = [];
    const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
    observer.observe({ type, buffered: true, ...options });
    return () => {
      entries.push(...observer.takeRecords());
      return entries;
    };
  };
  const [paints, largest, shifts, tasks, resources, firstInput] =
    ['paint', 'largest-contentful-paint', 'layout-shift', 'longtask', 'resource', 'first-input'].map((type) => observe(type));
  const events = observe('event', { durationThreshold: SHORTEST_INTERACTION });

  return () => {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    const loaded = [...(navigation ? [navigation] : []), ...(resources() ?? []), ...frameResources(window)];
    const inp = interactionToPaint([...(firstInput() ?? []), ...(events() ?? [])]);
    const shifted = shifts();
    return {
      ttfb_ms: navigation?.responseStart || undefined,
      fcp_ms: paints()?.find((paint) => paint.name === 'first-contentful-paint')?.startTime,
      lcp_ms: largest()?.at(-1)?.startTime,
      cls: shifted && cumulativeShift(shifted),
      inp_ms: isEarly || (inp ?? 0) >= BUFFERED_INTERACTION ? inp : undefined,
      long_tasks: tasks()?.length,
      weight_bytes: loaded.reduce((sum, entry) => sum + entry.encodedBodySize, 0),
      unweighed: loaded.filter((entry) => entry !== navigation && !entry.encodedBodySize && !entry.requestStart && !entry.responseStatus).length,
    };
  };
}
