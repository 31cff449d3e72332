// The page that a bot's worker is started from. As a sandboxed frame it has an origin of its own, and so none
// of the site's storage, and no way to the page. Its policy, which the worker inherits, allows no connection.
// The page's own policy applies too, so build.mjs lets this script through that.

export const FRAME_SCRIPT = `onmessage = ({ data, ports }) => {
  onmessage = null;
  new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" }))).postMessage(null, [...ports]);
};`;

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";

export const FRAME_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>${FRAME_SCRIPT}</script>`;
