// Elements from the tree that referee/pages/markdown.c makes of a Markdown file.

const SAFE_ADDRESS = /^(https?:\/\/|mailto:)/i;

/** "&amp;" as "&". Only the entity itself is parsed, and it holds no tag. @param {string} text */
function withoutEntities(text) {
  /** @param {string} entity */
  const decode = (entity) =>
    new DOMParser().parseFromString(`.${entity}`, "text/html").body.textContent ?? "";
  return text.replace(/&#?\w+;/g, (entity) => decode(entity).slice(1));
}

/** @param {Markup | string} node @param {number} shift Added to a heading's level. @returns {Child} */
function drawMarkup(node, shift) {
  if (typeof node === "string") return node;
  const { tag, value = "" } = node;
  const children = node.children.map((child) => drawMarkup(child, shift));
  switch (tag) {
    case "entity":
      return withoutEntities(String(value));
    case "heading":
      return html("p", { role: "heading", "aria-level": Number(value) + shift }, ...children);
    case "ol":
      return html("ol", { start: value }, ...children);
    case "th":
      return html(children.length ? "th" : "td", {}, ...children);
    case "pre":
      return printed("Code", ...children);
    case "table":
      return html("div", { class: "wide", tabindex: 0, role: "group" }, html("table", {}, ...children));
    case "a": {
      // Any other address would run a script, or lead to a file that is not served.
      const href = withoutEntities(String(value));
      if (!SAFE_ADDRESS.test(href)) return html("span", {}, ...children);
      return html("a", { href, rel: "noreferrer" }, ...(children.length ? children : [href]));
    }
    default:
      return html(tag, {}, ...children);
  }
}

/** Its highest headings go just under a section's own. @param {Markup} tree */
function drawMarkdown(tree) {
  const levels = tree.children.map((node) =>
    typeof node !== "string" && node.tag === "heading" ? Number(node.value) : Infinity,
  );
  const highest = levels.reduce((least, level) => Math.min(least, level), 6);
  return html("div", { class: "markdown", dir: "auto" }, drawMarkup(tree, 3 - highest));
}
