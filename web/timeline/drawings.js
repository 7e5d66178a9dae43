// What the sources draw beside the words of a day, a week or a month, such as charts and a map.
import { smallCharts } from './measurements/small.js';
import { drawDayMap } from './places/map.js';

/**
 * Each is given the answer of /v1/days, anew whenever that has changed, and returns null if it has nothing to
 * show. The heading goes above what it draws.
 * @type {[heading: string, draw: (period: any) => Node | null][]}
 */
export const DRAWINGS = [
  ['Where you were', drawDayMap],
  ['Measured', smallCharts],
];
