// The chart of running averages.
import { svg } from "./dom.js";

export function axes(width, rounds, highest) {
  const [height, left, top, bottom] = [Math.min(320, 0.8 * width), 28, 28, 40];
  const step = Math.max(1, Math.ceil(highest / 7));
  const ceiling = step * (Math.floor(highest / step) + 1);
  const x = (round) => left + ((width - left - 14) * round) / rounds;
  const y = (mean) => top + (height - top - bottom) * (1 - mean / ceiling);
  const label = (text, atX, atY, anchor) => svg("text", { x: atX, y: atY, "text-anchor": anchor }, `${text}`);

  const chart = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Average mistakes, round by round" },
    label("average mistakes so far", 0, 12, "start"),
    label("rounds played", x(rounds / 2), height - 3, "middle"),
  );
  for (let mean = 0; mean <= ceiling; mean += step) {
    const line = svg("line", { x1: x(0), x2: x(rounds), y1: y(mean), y2: y(mean) });
    chart.append(line, label(mean, left - 7, y(mean) + 4, "end"));
  }
  for (let round = 0; round <= rounds; round += 100) chart.append(label(round, x(round), y(0) + 17, "middle"));
  return { chart, x, y };
}
