// A metric over time.

/** @import { MetricChart } from "./protocol.js" */

import { h, span, svg } from "./dom.js";

const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** @param {MetricChart} chart */
export function chart({ name, points }) {
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [first, last] = [points.at(0)?.[0] ?? 0, points.at(-1)?.[0] ?? 0];
  /** @type {(value: number, from: number, to: number) => number} */
  const share = (value, from, to) => (to > from ? (value - from) / (to - from) : 0.5);
  const line = points.map(
    ([turn, value]) => `${share(turn, first, last).toFixed(4)},${(1 - share(value, low, high)).toFixed(3)}`,
  );
  const range = values.length > 0 ? `${NUMBER.format(low)} to ${NUMBER.format(high)}` : "";
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", { class: "row pair" }, span("plain", name), span("notice", NUMBER.format(values.at(-1) ?? 0))),
    svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polyline", { points: line.join(" ") }),
    ),
    span("faint", range),
  );
}
