// The guides that a dragged box snaps to: the cut, the safe zone, the card's middle, and the box's neighbours.
import { isWithin, parentId, scene } from "./scene.js";

/**
 * @param {string} id of the layer that is dragged
 * @returns {number[][]} the places across, and those down
 */
export function guidesFor(id) {
  const neighbours = scene.drawings.filter(
    (each) => each.id !== id && !each.turns.length && (parentId(each.id) === parentId(id) || isWithin(id, each.id)),
  );
  return [0, 1].map((axis) => {
    const safe = scene.safe.map((corner) => corner[axis]);
    const ofCard = [0, scene.size[axis] / 2, scene.size[axis], Math.min(...safe), Math.max(...safe)];
    return [...ofCard, ...neighbours.flatMap(({ box }) => [0, 0.5, 1].map((share) => box[axis] + share * box[axis + 2]))];
  });
}

/**
 * The guide that is nearest to one of these edges, if any is within reach.
 * @param {number[]} edges
 * @param {number[]} guides
 * @param {number} reach
 * @returns {{guide: number, by: number} | undefined}
 */
export function nearestGuide(edges, guides, reach) {
  const near = guides.flatMap((guide) => edges.map((edge) => ({ guide, by: guide - edge })));
  return near.filter(({ by }) => Math.abs(by) <= reach).sort((one, other) => Math.abs(one.by) - Math.abs(other.by))[0];
}
