// Usage: node tests/browser/time_to_usable.mjs [--runs N] URL...
// Prints a line of JSON for each source page: the median milliseconds until it is usable, which is when it
// has loaded, painted, and finished its last task of 50 ms or more. Pages take turns, each in a new tab.
import { parseArgs } from 'node:util';
import { launchChromium } from './chromium.mjs';

const quietPeriod = 1000;

function watchLongTasks() {
  window.lastBusy = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) window.lastBusy = task.startTime + task.duration;
  }).observe({ type: 'longtask' });
}

async function readTimes(quietPeriod) {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  do await new Promise((resolve) => setTimeout(resolve, quietPeriod));
  while (performance.now() - window.lastBusy < quietPeriod);
  const loaded = performance.getEntriesByType('navigation')[0].loadEventEnd;
  const painted = performance.getEntriesByName('first-contentful-paint')[0].startTime;
  return {
    painted,
    usable: Math.max(loaded, painted, window.lastBusy),
    lines: document.querySelectorAll('a.l, a.hl').length,
  };
}

async function measure(context, url) {
  const page = await context.newPage();
  const response = await page.goto(url, { timeout: 0 });
  if (!response.ok()) throw new Error(`${url} answered ${response.status()}`);
  const times = await page.evaluate(readTimes, quietPeriod);
  await page.close();
  return times;
}

const { values, positionals: urls } = parseArgs({
  options: { runs: { type: 'string', default: '5' } },
  allowPositionals: true,
});
const browser = await launchChromium();
try {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  await context.addInitScript(watchLongTasks);
  // Routing turns the browser's cache off, so that every run fetches the page.
  await context.route('**/never-requested', (route) => route.abort());
  const runs = new Map(urls.map((url) => [url, []]));
  for (let run = 0; run < Number(values.runs); run++) {
    for (const [url, times] of runs) times.push(await measure(context, url));
  }
  for (const [url, times] of runs) {
    const median = (name) =>
      Math.round(times.map((time) => time[name]).sort((a, b) => a - b)[times.length >> 1]);
    console.log(
      JSON.stringify({
        url,
        lines: times[0].lines,
        painted_ms: median('painted'),
        usable_ms: median('usable'),
      }),
    );
  }
} finally {
  await browser.close();
}
