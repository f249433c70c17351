// The drawings on the timeline. Each is one unit wide for a turn, and one unit high.

/** @import { BandView, NumberPlot, Timeline } from "./protocol.js" */

import { svg } from "../dom.js";
import { styled } from "./patch.js";

/** They differ in lightness as well as in hue, and red is kept for errors. */
const PALETTE = (
  "#5aa9f0 #f0b050 #4fc9a0 #c490f0 #e8e078 #f090b8 #a0ecf8 #8cb840 " +
  "#b09070 #7878f0 #f0f0f0 #d07028 #309090 #c050b0 #b8f0b0 #f8c8b0"
).split(" ");
const SPECIAL = new Map([
  ["(error)", "#ff5a4a"],
  ["(nothing)", "#5c5970"],
]);
const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number | null} value */
export function figure(value) {
  if (value === null) return "–";
  if (value !== 0 && Math.abs(value) < 0.001) return value.toExponential(0);
  return (Math.abs(value) < 100 ? NUMBER : WHOLE).format(value);
}

/**
 * The colour of each choice and score. A score has that of the first choice beneath its option.
 * @param {BandView} band
 */
export function colours({ names, scores }) {
  /** @type {Map<string, string>} */
  const all = new Map(SPECIAL);
  let used = 0;
  for (const name of [...names, ...scores.map((plot) => plot.name)].filter((name) => !all.has(name))) {
    const beneath = names.includes(name) ? name : names.find((other) => other.startsWith(`${name}/`));
    all.set(name, all.get(beneath ?? name) ?? PALETTE[used++ % PALETTE.length]);
  }
  return (/** @type {string} */ name) => all.get(name) ?? PALETTE[0];
}

/**
 * @param {Timeline} timeline
 * @param {SVGElement[]} shapes
 */
function drawing({ shown: [first, last] }, shapes) {
  const attributes = { viewBox: `0 0 ${last - first + 1} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", attributes, shapes);
}

/**
 * A column that holds several choices is shared among them, and even the rarest stays visible.
 * @param {Timeline} timeline
 * @param {BandView} band
 */
export function bandDrawing(timeline, band) {
  const [width, colour] = [timeline.turns_per_column, colours(band)];
  const [paths, unread] = [band.names.map(() => ""), /** @type {string[]} */ ([])];
  for (const [index, tally] of band.columns.entries()) {
    if (!tally) unread.push(`M${index * width} .45h${width}v.1h${-width}z`);
    const shares = (tally ?? []).map(([, turns]) => Math.max(turns / width, 0.15));
    const total = shares.reduce((sum, share) => sum + share, 0);
    let top = 0;
    for (const [nth, [name]] of (tally ?? []).entries()) {
      paths[name] += `M${index * width} ${top.toFixed(3)}h${width}v${(shares[nth] / total).toFixed(3)}h${-width}z`;
      top += shares[nth] / total;
    }
  }
  const shapes = paths.map((d, name) => styled(svg("path", { class: "fill", d }), { ink: colour(band.names[name]) }));
  return drawing(timeline, [svg("path", { class: "fill unread", d: unread.join("") }), ...shapes]);
}

/**
 * The lowest and the highest value of some plots.
 * @param {NumberPlot[]} plots
 * @returns {[number, number] | undefined}
 */
export function rangeOf(plots) {
  const values = plots.flatMap(({ columns }) => columns.flatMap((column) => column ?? []));
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : undefined;
}

/**
 * Lines on one scale. Each passes through both extremes of every column, so that no spike is lost.
 * @param {Timeline} timeline
 * @param {NumberPlot[]} plots
 * @param {(name: string) => string} colour
 * @param {BandView} [band] A creature's line goes on through the turns in which it did not decide.
 */
export function lineDrawing(timeline, plots, colour, band) {
  const [width, [low, high]] = [timeline.turns_per_column, rangeOf(plots) ?? [0, 0]];
  /** @param {number} value */
  const y = (value) => (high > low ? 0.92 - (0.84 * (value - low)) / (high - low) : 0.5).toFixed(3);
  const lines = plots.map(({ name, columns }) => {
    const points = [...columns.entries()].filter(([index]) => band?.columns[index]?.length !== 0);
    const pieces = points.map(([index, column], nth) => {
      if (!column) return "";
      const [before, after, x] = [points[nth - 1]?.[1], points[nth + 1]?.[1], (index + 0.5) * width];
      const [from, to] = before && before[0] > column[1] ? [column[1], column[0]] : column;
      const start = before ? `L${x} ${y(from)}` : `M${x - width / 2} ${y(from)}H${x}`;
      return start + (from === to ? "" : `V${y(to)}`) + (after ? "" : `h${width / 2}`);
    });
    return styled(svg("path", { class: "line", d: pieces.join("") }), { ink: colour(name) });
  });
  return drawing(timeline, lines);
}
