// Turns a Figure into Plotly's traces and layout. Margins and ranges are ours, not Plotly's, so
// that the canvas layers can line up with it without asking.

import { series } from "../arrays.js";
import { escaped, number, short } from "../format.js";
import { FONT_SIZE } from "./marks.js";
import { seriesColour, theme } from "./theme.js";

/** @param {Figure} figure @param {number} width @param {number} height */
export function arrange(figure, width, height) {
  const names = figure.y.labels?.map((name) => short(name, width < 500 ? 16 : 28).length);
  const left = figure.left ?? (names ? 14 + 7 * Math.max(...names) : 52);
  const top = figure.top ?? 6;
  const area = { left, top, width: Math.max(width - left - 12, 1), height: height - top - 40 };
  if (figure.square && figure.x.range && figure.y.range) {
    const [across, up] = [figure.x.range, figure.y.range].map((range) => range[1] - range[0]);
    const unit = Math.min(area.width / across, area.height / up);
    area.left += Math.round((area.width - unit * across) / 2);
    [area.width, area.height] = [Math.round(unit * across), Math.round(unit * up)];
  }
  return area;
}

/** Of a whole panel, with room for each named row. @param {Figure} figure */
export function heightOf({ y, traces = [] }) {
  const bars = traces.filter(({ type }) => type).length || 1;
  return y.labels ? 150 + y.labels.length * (14 + 8 * bars) : 360;
}

/** @param {Axis} axis @param {number} pixels @param {number} most letters in a label */
function ticksOf({ labels, log, ticks }, pixels, most) {
  if (labels) return labels.map((name, i) => [i, short(name, most)]);
  if (!log) return ticks;
  const [first, last] = [Math.ceil(log[0] - 1e-9), Math.floor(log[1] + 1e-9)];
  const step = Math.ceil(((last - first + 1) * 48) / pixels);
  const decades = series(last - first + 1, (i) => first + i).filter((k) => k % step === 0);
  return decades.map((k) => [k, k < -3 || k > 3 ? `1e${k}` : number(10 ** k)]);
}

/** @param {Figure} figure @param {number} width @param {number} height */
export function plotlyFigure(figure, width, height) {
  const area = arrange(figure, width, height);
  /** @param {Axis} axis @param {number} pixels */
  function layOut(axis, pixels) {
    const ticks = ticksOf(axis, pixels, width < 500 ? 16 : 28);
    return {
      title: {
        text: escaped(short(axis.title, Math.max(pixels / 5.5, 18))),
        standoff: 4,
        font: { size: FONT_SIZE + 1 },
      },
      range: axis.range && [...axis.range],
      type: "linear",
      fixedrange: true,
      automargin: false,
      tickvals: ticks?.map(([at]) => at),
      ticktext: ticks?.map(([, text]) => escaped(String(text))),
      nticks: pixels < 120 ? 3 : 0, // 0 leaves it to Plotly, which would crowd a small panel
      tickangle: 0,
      showgrid: !axis.labels,
      gridcolor: theme.grid,
      zeroline: false,
      showline: true,
      linecolor: theme.faint,
    };
  }
  const data = (figure.traces ?? []).map((trace, i) => ({
    ...(trace.type ? { marker: { color: seriesColour(i) } } : { mode: "lines" }),
    ...(figure.x.log ? { hovertemplate: "%{y:.4g}" } : {}),
    ...trace,
    ...(trace.mode ? { marker: { color: seriesColour(i), ...trace.marker } } : {}),
    line: { color: seriesColour(i), width: 2, ...trace.line },
    name: escaped(trace.name ?? ""),
  }));
  const layout = {
    width,
    height,
    margin: {
      l: area.left,
      t: area.top,
      r: width - area.left - area.width,
      b: height - area.top - area.height,
      autoexpand: figure.traces?.[0]?.type === "heatmap",
    },
    xaxis: layOut(figure.x, area.width),
    yaxis: layOut(figure.y, area.height),
    font: { family: theme.font, size: FONT_SIZE, color: theme.ink },
    paper_bgcolor: theme.paper,
    plot_bgcolor: theme.paper,
    showlegend: false,
    hoverlabel: { namelength: -1, bgcolor: theme.paper, font: { color: theme.ink } },
    dragmode: false,
  };
  return { data, layout, config: { displayModeBar: false } };
}
