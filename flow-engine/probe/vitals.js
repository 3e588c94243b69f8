// Measures loading and stability from the browser's own performance entries.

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
  const observe = (/** @type {string} */ type) => {
    if (!PerformanceObserver.supportedEntryTypes.includes(type)) return () => undefined;
    /** @type {any[]} */
    const entries = [];
    const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
    observer.observe({ type, buffered: true });
    return () => {
      entries.push(...observer.takeRecords());
      return entries;
    };
  };
  const [paints, largest, shifts, tasks, resources] =
    ['paint', 'largest-contentful-paint', 'layout-shift', 'longtask', 'resource'].map((type) => observe(type));

  return () => {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    const loaded = [...(navigation ? [navigation] : []), ...(resources() ?? []), ...frameResources(window)];
    const shifted = shifts();
    return {
      ttfb_ms: navigation?.responseStart || undefined,
      fcp_ms: paints()?.find((paint) => paint.name === 'first-contentful-paint')?.startTime,
      lcp_ms: largest()?.at(-1)?.startTime,
      cls: shifted && cumulativeShift(shifted),
      long_tasks: tasks()?.length,
      weight_bytes: loaded.reduce((sum, entry) => sum + entry.encodedBodySize, 0),
      unweighed: loaded.filter((entry) => entry !== navigation && !entry.encodedBodySize && !entry.requestStart && !entry.responseStatus).length,
    };
  };
}
