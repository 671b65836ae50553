// Boxes that may be turned, in millimetres from the card's top left.

/** @typedef {number[]} Point x and y */
/** @typedef {number[]} Box x, y, width and height */
/** @typedef {number[]} Turn degrees clockwise, about x and y */

/**
 * @param {Point} point
 * @param {Turn} turn
 * @returns {Point}
 */
export function turned([x, y], [degrees, aboutX = 0, aboutY = 0]) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return [aboutX + cos * (x - aboutX) - sin * (y - aboutY), aboutY + sin * (x - aboutX) + cos * (y - aboutY)];
}

/**
 * A point of the card, as it lies before these turns.
 * @param {Point} point
 * @param {Turn[]} turns
 */
export function unturned(point, turns) {
  return turns.reduce((at, [degrees, x, y]) => turned(at, [-degrees, x, y]), point);
}

/** @param {Turn[]} turns */
export const totalTurn = (turns) => turns.reduce((sum, [degrees]) => sum + degrees, 0);

/**
 * @param {Box} box
 * @param {Point} point
 */
export function holds([left, high, width, height], [x, y], margin = 0) {
  return x >= left - margin && x <= left + width + margin && y >= high - margin && y <= high + height + margin;
}

/**
 * @param {Point[]} corners
 * @param {Point} point
 */
export function polygonHolds(corners, [x, y]) {
  const crossed = corners.filter(([x0, y0], index) => {
    const [x1, y1] = corners[(index + 1) % corners.length];
    return y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
  });
  return crossed.length % 2 === 1;
}

/**
 * @param {Point[]} corners of a line that is not closed
 * @param {Point} point
 */
export function distanceToLine(corners, [x, y]) {
  const distances = corners.slice(1).map(([x1, y1], index) => {
    const [x0, y0] = corners[index];
    const [across, down] = [x1 - x0, y1 - y0];
    const share = Math.max(0, Math.min(1, ((x - x0) * across + (y - y0) * down) / (across ** 2 + down ** 2) || 0));
    return Math.hypot(x - x0 - share * across, y - y0 - share * down);
  });
  return Math.min(...distances);
}

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function union(boxes) {
  const starts = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  return [...starts, ...[0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])) - starts[axis])];
}

/** @type {(one: number[], other: number[]) => number[]} */
export const sum = (one, other) => one.map((each, index) => each + other[index]);

/** @param {number} length */
export const rounded = (length) => Math.round(length * 100) / 100;
