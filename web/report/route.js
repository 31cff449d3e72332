// The link to what is on show: #bot=NAME&v=2&game=3fa9c1-240&step=17. It is all after the #, so it works from
// a disk and from any host, and no server sees it.

/** @typedef {Record<string, string | number | null>} RouteFields A null leaves the field out. */

// Browsers refuse a page that rewrites its address more than 100 times in 10 seconds, as scrubbing would. So
// after a burst, rewrites come a short pause apart.
const REWRITES = { burst: 40, withinMs: 10_000, pauseMs: 200 };
const rewriting = { times: /** @type {number[]} */ ([]), timer: 0, wanted: /** @type {?string} */ (null) };

function currentRoute() {
  return new URLSearchParams((rewriting.wanted ?? location.hash).slice(1));
}

/** @param {RouteFields} fields @param {URLSearchParams} route */
function linkTo(fields, route = new URLSearchParams()) {
  for (const [key, value] of Object.entries(fields)) {
    if (value === null) route.delete(key);
    else route.set(key, String(value));
  }
  return `#${route}`;
}

/** A whole number that a link gives, or else `otherwise`. @param {?string} text @param {number} otherwise */
function wholeFrom(text, otherwise) {
  return /^\d{1,9}$/.test(text ?? "") ? Number(text) : otherwise;
}

/** Drops a change to the address that is still waiting, since the reader has gone elsewhere. */
function forgetAmendment() {
  clearTimeout(rewriting.timer);
  rewriting.wanted = null;
}

/** Changes the link without a step in the browser's history. @param {RouteFields} fields */
function amendRoute(fields) {
  const link = linkTo(fields, currentRoute());
  forgetAmendment();
  const now = performance.now();
  rewriting.times = rewriting.times.filter((time) => now - time < REWRITES.withinMs);
  const write = () => {
    rewriting.wanted = null;
    rewriting.times.push(performance.now());
    history.replaceState(null, "", link);
  };
  const wait = (rewriting.times.at(-1) ?? 0) + REWRITES.pauseMs - now;
  if (rewriting.times.length < REWRITES.burst || wait <= 0) return write();
  rewriting.wanted = link;
  rewriting.timer = setTimeout(write, wait);
}
