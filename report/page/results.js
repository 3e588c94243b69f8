// The results that the page holds, in the shape of report.json.

/**
 * @typedef {{ path: string, line: number }} Line
 * @typedef {Line & { kind: string, message: string, notes?: string[], help?: string, callers?: Line[],
 *   excerpt?: { text: string, mark: { start: number, end: number } } }} Failure
 * @typedef {{ area: number[], label: string, candidate?: boolean }} Mark
 * @typedef {{ baseline?: string, actual: string, diff?: string }} Comparison
 * @typedef {{ url?: string, picture?: string, problem?: string, before?: boolean, marks?: Mark[], text?: string,
 *   comparison?: Comparison }} View
 * @typedef {{ calls: number, input_tokens: number, output_tokens: number }} Usage
 * @typedef {Line & { text: string, status: string, phase: string, rung: string, offset_ms: number, duration_ms: number,
 *   callers?: Line[], reason?: string, failure?: Failure, log?: string[], popups?: string[], view?: View,
 *   artifacts?: { path: string, intent: string }[], usage?: Usage, repair?: Repair }} Step
 * @typedef {{ reason: string, diff: string[] }} Repair
 * @typedef {{ name: string, environment: string, left_out: number, console?: { level: string, text: string }[],
 *   requests?: { method: string, url: string, status?: number, error?: string }[] }} SessionLog
 * @typedef {{ url: string, metrics: Record<string, number | null>, frameworks?: string[], notes?: string[],
 *   renders?: { component: string, count: number }[], lighthouse?: Record<string, number | null> }} Audit
 * @typedef {{ failure?: Failure | null, steps: Step[], duration_ms: number, sessions?: SessionLog[],
 *   performance?: Audit }} Attempt
 * @typedef {Attempt & { id: number, path: string, name: string, description?: string, variant?: string[], tags?: string[], status: string,
 *   flaky: boolean, reason?: string, expected_failure?: Failure, earlier_attempts?: Attempt[] }} Flow
 * @typedef {{ started_ms: number, duration_ms: number, errors?: string[], flows: Flow[] }} Suite
 */

/** @type {{ suite: Suite, pictures: string, reruns: string[] }} */
export const report = JSON.parse(document.getElementById('data')?.textContent ?? '');

/** In the order that flows are listed. */
export const STATES = ['failed', 'flaky', 'passed', 'skipped'];

/** @param {Flow} flow */
export function stateOf(flow) {
  return flow.flaky && flow.status === 'passed' ? 'flaky' : flow.status;
}

/** @param {Flow} flow */
export function isRepaired(flow) {
  return flow.steps.some((step) => step.repair);
}

/** @param {Flow} flow */
export function titleOf(flow) {
  return flow.variant ? `${flow.name} [${flow.variant.join(', ')}]` : flow.name;
}

/**
 * @param {Flow} flow
 * @returns {Attempt[]}
 */
export function attemptsOf(flow) {
  return [...(flow.earlier_attempts ?? []), { ...flow, failure: flow.failure ?? flow.expected_failure }];
}

/**
 * What some steps asked of models, in words.
 * @param {Step[]} steps
 */
export function modelUse(steps) {
  const sum = (/** @type {keyof Usage} */ key) => steps.reduce((total, step) => total + (step.usage?.[key] ?? 0), 0);
  const [calls, input, output] = [sum('calls'), sum('input_tokens'), sum('output_tokens')];
  if (!calls) return '';
  const tokens = `${input.toLocaleString('en')} tokens in, ${output.toLocaleString('en')} out`;
  return `${calls} model call${calls === 1 ? '' : 's'}, ${tokens}`;
}
