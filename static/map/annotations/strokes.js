// Lists of points on the map's sheet, each a pair of x and y.

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const written = (points) => points.join(" ");
export const read = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));
export const gap = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

function offLine([x, y], [startX, startY], [endX, endY]) {
  const [across, down] = [endX - startX, endY - startY];
  const along = ((x - startX) * across + (y - startY) * down) / (across ** 2 + down ** 2 || 1);
  const share = clamp(along, 0, 1);
  return gap([x, y], [startX + across * share, startY + down * share]);
}

/** The ends of a stroke, and then whichever points stray farthest from the line so far. */
export function simplified(points, tolerance, most) {
  const kept = [0, points.length - 1];
  while (kept.length < most) {
    let worst = { off: tolerance };
    for (let span = 1; span < kept.length; span += 1) {
      const [start, end] = [kept[span - 1], kept[span]];
      for (let index = start + 1; index < end; index += 1) {
        const off = offLine(points[index], points[start], points[end]);
        if (off > worst.off) worst = { off, index, span };
      }
    }
    if (!worst.span) break;
    kept.splice(worst.span, 0, worst.index);
  }
  return kept.map((index) => points[index]);
}

/** As much of a shift as leaves every point on the sheet. */
export function shiftWithin(points, shift, size) {
  return shift.map((wanted, axis) => {
    const values = points.map((point) => point[axis]);
    return clamp(wanted, -Math.min(...values), size[axis] - Math.max(...values));
  });
}

export const onSheet = (point, size) => point.map((at, axis) => Math.round(clamp(at, 0, size[axis])));
