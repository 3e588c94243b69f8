// Times what reports cost: whole commands beside Playwright Test with its trace on, and opening a report of 2,000 flows.
//
// Usage: npm ci && node compare.mjs ../../target/release/flow [ROUNDS]
// It needs chromium-headless-shell on PATH, and fails if a figure misses its target.

import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

import { chromium } from '@playwright/test';

const FLOWS = 20;
const WORKERS = 2;
const LEAST_RATIO = 2;
const LARGE_SUITE = 2000;
const LONGEST_OPENING = 2;

const flow = resolve(process.argv[2]);
const rounds = Number(process.argv[3] ?? 3);
const shop = resolve(import.meta.dirname, '../../report/tests/shop');
const browserPath = execFileSync('which', ['chromium-headless-shell'], { encoding: 'utf8' }).trim();
const work = mkdtempSync(join(tmpdir(), 'flow-bench-'));

/** The same journey as the shop's order.flow. */
const SPEC = `import { expect, test } from '@playwright/test';
test('order', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('listitem').filter({ hasText: 'Basil' }).getByRole('button').click();
  await page.getByRole('listitem').filter({ hasText: 'Tomato' }).getByRole('button').click();
  await page.getByLabel('Name').fill('Mira');
  await page.getByRole('button', { name: 'Place order' }).click();
  await expect(page.getByText('Thank you, Mira')).toBeVisible();
});`;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const run = (program, ...args) => promisify(execFile)(program, args, { cwd: work, maxBuffer: 1 << 26 });

async function seconds(action) {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

async function serveShop() {
  const server = createServer((request, response) => {
    const isScript = request.url === '/shop.js';
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
    response.end(readFileSync(join(shop, isScript ? 'shop.js' : 'index.html')));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening).unref());
  return `http://127.0.0.1:${server.address().port}`;
}

function writeSuites(baseURL) {
  mkdirSync(join(work, 'tests'));
  symlinkSync(join(import.meta.dirname, 'node_modules'), join(work, 'node_modules'));
  for (let index = 0; index < FLOWS; index++) {
    cpSync(join(shop, 'flows/order.flow'), join(work, `tests/${index}.flow`));
    writeFileSync(join(work, `tests/${index}.spec.mjs`), SPEC);
  }
  const use = { baseURL, trace: 'on', launchOptions: { executablePath: browserPath } };
  const config = { testDir: 'tests', workers: WORKERS, reporter: [['html', { open: 'never' }]], use };
  writeFileSync(join(work, 'playwright.config.mjs'), `export default ${JSON.stringify(config)};`);
}

/** The commands take turns, so that a drift in the machine's speed falls on all of them. */
async function timeCommands(baseURL) {
  const flowRun = [flow, 'run', '--base-url', baseURL, '--browser', browserPath, '--workers', `${WORKERS}`, '--retries', '0'];
  const commands = {
    'flow, no report': flowRun,
    'flow --report json': [...flowRun, '--report', 'json'],
    'flow --report html': [...flowRun, '--report', 'html'],
    'Playwright Test, trace on': ['node_modules/.bin/playwright', 'test'],
  };
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, command] of Object.entries(commands)) times[name].push(await seconds(() => run(...command)));
  }
  await run(...flowRun, '--report', 'html,json', '--output', 'sample', 'tests/0.flow');
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

/** From asking for the page until the first flow's picture is drawn. The flows are copies of a real one. */
async function timeOpening() {
  const report = JSON.parse(readFileSync(join(work, 'sample/report.json'), 'utf8'));
  report.flows = Array.from({ length: LARGE_SUITE }, (_, index) => ({ ...report.flows[0], path: `tests/${index}.flow` }));
  writeFileSync(join(work, 'sample/report.json'), JSON.stringify(report));
  await run(flow, 'report', 'sample', '--output', 'large');
  const url = pathToFileURL(join(work, 'large', readdirSync(join(work, 'large'))[0], 'report.html')).href;
  const browser = await chromium.launch({ executablePath: browserPath });
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const page = await browser.newPage();
    times.push(await seconds(async () => {
      await page.goto(url);
      await page.waitForFunction(`document.querySelectorAll('.flow').length === ${LARGE_SUITE} && document.querySelector('img').naturalWidth > 0`);
      await page.screenshot();
    }));
  }
  await browser.close();
  return median(times);
}

try {
  const baseURL = await serveShop();
  writeSuites(baseURL);
  const times = await timeCommands(baseURL);
  const peer = times['Playwright Test, trace on'];
  for (const [name, time] of Object.entries(times)) console.log(`${name.padEnd(28)}${time.toFixed(2)} s  ${(peer / time).toFixed(1)}x`);
  const opening = await timeOpening();
  console.log(`${`opening ${LARGE_SUITE} flows`.padEnd(28)}${opening.toFixed(2)} s`);
  process.exitCode = peer / times['flow --report html'] >= LEAST_RATIO && opening < LONGEST_OPENING ? 0 : 1;
} finally {
  rmSync(work, { recursive: true });
}
