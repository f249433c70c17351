// The rows of the timeline: the ruler with its marks, the band, the scores and the metrics.

/** @import { Child } from "../dom.js" */
/** @import { BandView, NumberPlot, Timeline, TimelineMark, WorkbenchEvent } from "./protocol.js" */

import { h } from "../dom.js";
import { asks, stop, styled } from "./patch.js";
import { bandDrawing, colours, figure, lineDrawing, rangeOf } from "./plots.js";

const SIGNS = { reload: "↻", change: "✎", level: "≫", loop: "∞", error: "!" };
/** In pixels. */
const TICK_SPACING = 70;

/**
 * Where a turn begins, as a share of the timeline's width.
 * @param {Timeline} timeline
 * @param {number} turn
 */
export function placeOf({ shown: [first, last] }, turn) {
  return (turn - first) / (last - first + 1);
}

/**
 * @param {Timeline} timeline
 * @param {number} width In pixels.
 */
export function ticks(timeline, width) {
  const [first, last] = timeline.shown;
  const least = Math.max(1, ((last - first + 1) * TICK_SPACING) / Math.max(width, 1));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const start = Math.ceil(first / step) * step;
  return Array.from({ length: Math.floor((last - start) / step) + 1 }, (_, nth) => start + nth * step).map((turn) =>
    styled(h("span", { class: "tick" }, `${turn}`), { at: placeOf(timeline, turn + 0.5) }),
  );
}

/** @param {Timeline} timeline */
export function marks(timeline) {
  const inOrder = timeline.marks.toSorted((a, b) => a.turn - b.turn);
  const signs = inOrder.map((mark, index) => {
    /** @type {WorkbenchEvent[]} */
    const events = [...(mark.actor === null ? [] : [{ inspect: mark.actor }]), { go_to: mark.turn }];
    const [title, at] = [describe(mark), placeOf(timeline, Math.max(mark.turn, timeline.shown[0]) + 0.5)];
    // Those of one turn stand side by side, to its left, since the latest turn is at the very edge.
    const nth = inOrder.findIndex(({ turn }) => turn === mark.turn) - index;
    const attributes = { class: `mark ${mark.kind}`, title, "aria-label": title, ...stop(index === 0) };
    return styled(h("button", { ...attributes, ...asks(...events) }, SIGNS[mark.kind]), { at, nth });
  });
  const spans = inOrder
    .filter(({ turn, until }) => until > turn)
    .map(({ kind, turn, until }) =>
      styled(h("span", { class: `lasting ${kind}` }), {
        at: Math.max(0, placeOf(timeline, turn + 0.5)),
        to: Math.min(1, placeOf(timeline, until + 0.5)),
      }),
    );
  return [...signs, ...spans];
}

/** @param {TimelineMark} mark */
function describe({ kind, turn, until, text, others }) {
  const when = until > turn ? `turns ${turn} to ${until}` : `turn ${turn}`;
  return `${kind[0].toUpperCase()}${kind.slice(1)}, ${when}: ${text}${others > 0 ? ` (and ${others} more)` : ""}`;
}

/**
 * @param {string} kind
 * @param {Child[]} label
 * @param {Child[]} contents
 */
function lane(kind, label, ...contents) {
  return h(
    "div",
    { class: `lane ${kind}` },
    h("div", { class: "label" }, label),
    h("div", { class: "track" }, contents),
  );
}

/** @param {NumberPlot[]} plots */
function scale(plots) {
  const [low, high] = rangeOf(plots) ?? [null, null];
  return h("small", {}, low === high ? "" : `${figure(low)} to ${figure(high)}`);
}

/**
 * @param {Timeline} timeline
 * @param {NumberPlot} plot
 * @param {BandView} [band] If the plot is a creature's.
 */
export function plotLane(timeline, plot, band) {
  const label = [h("span", { title: plot.name }, plot.name), h("b", {}, figure(plot.now)), scale([plot])];
  return lane(
    `plot ${band ? "considered" : "metric"}`,
    label,
    lineDrawing(timeline, [plot], () => "currentcolor", band),
  );
}

/**
 * @param {Timeline} timeline
 * @param {BandView} band
 * @param {string} title
 * @param {Set<string>} picked The scores to draw. With none, all are.
 */
export function creatureLanes(timeline, band, title, picked) {
  const colour = colours(band);
  const total = band.totals.reduce((sum, [, turns]) => sum + turns, 0);
  /** @type {(name: string, amount: string) => Child[]} */
  const key = (name, amount) => [styled(h("i"), { ink: colour(name) }), name, h("b", {}, amount)];
  const choices = band.totals
    .toSorted(([a], [b]) => a - b)
    .map(([place, turns], index) => {
      const [name, percent] = [band.names[place], Math.round((100 * turns) / total)];
      const help = `Chosen in ${turns} turns. Go to the next time that it begins.`;
      const attributes = { title: help, ...stop(index === 0), ...asks({ go_to_choice: name }) };
      return h("button", attributes, key(name, percent < 1 ? `×${turns}` : `${percent}%`));
    });
  const hasPicked = band.scores.some(({ name }) => picked.has(name));
  const drawn = band.scores.filter(({ name }) => !hasPicked || picked.has(name));
  const scores = band.scores.map(({ name, now }, index) => {
    const attributes = { title: "Draw only the scores that you click", "data-score": name, ...stop(index === 0) };
    return h("button", { ...attributes, "aria-pressed": hasPicked && `${picked.has(name)}` }, key(name, figure(now)));
  });
  return [
    lane("band", [h("span", { title }, title)], bandDrawing(timeline, band)),
    h("div", { class: "legend", role: "group", "aria-label": "Choices", "data-roves": true }, choices),
    scores.length > 0 &&
      lane("scores", [h("span", {}, "scores"), scale(drawn)], lineDrawing(timeline, drawn, colour, band)),
    scores.length > 0 &&
      h("div", { class: "legend", role: "group", "aria-label": "Scores", "data-roves": true }, scores),
    ...band.considered.map((plot) => plotLane(timeline, plot, band)),
  ];
}
