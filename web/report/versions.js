// A bot's rating over its versions: a plot, and the same as a table.

const MOST_VERSION_LABELS = 8;
const MOST_UNFOLDED_VERSIONS = 8;

/** @param {Version[]} versions Oldest first. @param {Version} shown */
function versionsPlot(versions, shown) {
  const { ticks, place } = eloScale(versions, 4);
  /** @param {number} index */
  const along = (index) => (index + 0.5) / versions.length;
  const marks = versions.flatMap((version, index) => {
    const [low, high] = reachOf(version).map((end, side) => (end === null ? side : place(end)));
    const at = { "--at": across(along(index)) };
    const dot = html("i", {
      class: `mark ${version === shown ? "shown" : ""}`,
      ...at,
      "--level": across(place(version.elo ?? 0)),
    });
    const reach = html("i", { class: "reach", ...at, "--level": across(low), "--span": across(high - low) });
    return version.margin === null ? [reach] : [reach, dot];
  });
  const points = versions.flatMap(({ elo, margin }, index) =>
    margin === null || elo === null ? [] : [`${100 * along(index)},${100 - 100 * place(elo)}`],
  );
  const every = Math.ceil(versions.length / MOST_VERSION_LABELS);
  /** @type {Labels} */
  const below = versions.map(({ number }, index) => [along(index), `v${number}`]);
  const parts = plotParts(
    100,
    [svg("polyline", { class: "curve", points: points.join(" ") })],
    below.filter((_, index) => (versions.length - 1 - index) % every === 0),
    ticks.map((tick) => [place(tick), String(tick)]),
  );
  return html(
    "div",
    { class: "plot", role: "img", "aria-label": "Its rating by version" },
    ...parts,
    ...marks,
  );
}

/** @param {Version} version @param {boolean} isShown */
function versionCells(version, isShown) {
  const link = html(
    "a",
    { href: linkTo(field.routeOf(version)), "aria-current": String(isShown) },
    `v${version.number}`,
  );
  const hash = html("small", {}, ` ${version.name.slice(version.entrant.length)}`);
  const rating = html("span", { class: "whole" }, ...ratingText(version));
  return [html("span", {}, link, hash), timeOf(version.date), rating, grouped(version.games)];
}

/** @param {Version[]} versions Oldest first. @param {Version} shown */
function versionsTable(versions, shown) {
  const [newest, more] = fold("versions", [...versions].reverse(), MOST_UNFOLDED_VERSIONS);
  const rows = newest.map((version) => versionCells(version, version === shown));
  return html("div", {}, plainTable(["Version", "First played", "Elo", "Games"], rows), ...more);
}

/** @param {Version} shown */
function drawVersions(shown) {
  const versions = field.versionsOf(shown.entrant);
  const plot = versions.length > 1 ? [versionsPlot(versions, shown)] : [];
  return [
    note("Each change to a bot makes a new version, which is rated by itself."),
    html(
      "div",
      { class: "panel versions", "--colour": field.colourOf(shown) },
      ...plot,
      versionsTable(versions, shown),
    ),
  ];
}
