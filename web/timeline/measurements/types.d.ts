/** One quantity of one sensor in one unit. */
interface SeriesName {
  subject_id: string;
  quantity: string;
  unit: string;
  sensor: string;
  name: string;
}

/** A single reading, or with `readings` the summary of those from `occurred_at` on. */
interface Measured {
  occurred_at: string;
  value: number;
  humidity: number | null;
  readings?: number;
  min?: number;
  max?: number;
}

type Series = SeriesName & Measured;

/** As a day, a week or a month has it. */
interface PeriodSeries extends SeriesName {
  min: number;
  mean: number;
  max: number;
  points: [start: string, mean: number, min: number, max: number][];
}

/** Whole days of the user's, or the last 24 hours. */
interface ChartPeriod {
  name: string;
  since: Date;
  until: Date;
}

interface ChartPoint {
  /** Where on the axis of time it is drawn. */
  at: number;
  value: number;
  min: number;
  max: number;
}

interface ChartReading extends ChartPoint {
  time: number;
  readings: number;
  humidity: number | null;
}

interface ChartLine {
  name: string;
  /** What each point is the mean of; '' for single readings. */
  by: string;
  /** Oldest first. */
  points: ChartReading[];
  /** When the same thing was measured in other units. No line is drawn across those. */
  breaks: number[];
}
