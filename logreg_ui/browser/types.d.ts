// The plain data that Python sends (see logreg_ui/views), and what the modules pass each other.

type Numbers = ArrayLike<number> & Iterable<number>;
type Pair = [number, number];
/** Left, right, bottom and top. */
type Frame = [number, number, number, number];

interface Points {
  x: Numbers;
  y: Numbers;
  labels: Numbers;
}

interface Drawing {
  frame: Frame;
  x: number[];
  y: number[];
  labels: number[];
  removed: number[];
  flipped: number[];
}

interface Cloud {
  key: string;
  classes: [string, string];
  axes: string[];
  frame: Frame;
  points: Points;
  test: Points | null;
  editing: { lattice: number; most: number } | null;
  sampled: string;
  held: string;
}

/** z as a polynomial in the two axes. `coef` has one row for each λ. */
interface Surface {
  powers: Pair[];
  coef: Numbers[];
  centre: Numbers;
  spread: Numbers;
}

interface Stops {
  lambdas: Float64Array;
  C: Float64Array;
  lambda1: Float64Array;
  lambda2: Float64Array;
  l1Ratio: number;
  solver: string;
  rows: number;
}

/** `above[λ][class][threshold]` rows are predicted positive, out of `rows[class]`. */
interface Counts {
  above: Float32Array[][];
  rows: Pair;
}

interface Confusion {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

interface Scored {
  loss: Float64Array;
  z?: Float32Array[];
  counts?: Counts;
}

interface Weights {
  lambdas: Float64Array;
  mix: number;
  names: string[];
  places: number[];
  own: Float64Array[];
  scale: Float64Array;
  intercept: Float64Array;
  terms: number;
  nonzero: Float64Array;
  messages: string[];
  entering: string;
}

interface Fit extends Weights {
  train: Scored;
  test: Scored | null;
  penalty: Float64Array;
  standardized: boolean;
  surface: Surface;
  reach: Float64Array;
  rescaled: [string, number, number][];
}

interface Fitted {
  fit: Fit | null;
  message: string;
}

interface Landscape {
  axes: [string, string];
  half: Pair;
  loss: Float64Array[];
}

interface Axis {
  title: string;
  range?: Numbers;
  /** The values are log10. Whole ones between these two are labelled as powers of ten. */
  log?: Pair;
  /** Names for the places 0, 1, 2 and so on. */
  labels?: string[];
  ticks?: [number, string][];
}

interface Figure {
  x: Axis;
  y: Axis;
  traces?: Record<string, any>[];
  legend?: boolean;
  /** Shrink the plot so that a unit has the same length on both axes. */
  square?: boolean;
  /** Margins, in pixels. */
  top?: number;
  left?: number;
}

interface Shape {
  path: string;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}

interface Label {
  text: string;
  x: number;
  y: number;
  fill?: string;
  align?: "start" | "middle" | "end";
}

type Mark = Shape | Label | { image: HTMLCanvasElement };

/** A place on a panel, in data units and in pixels. */
interface Place {
  x: number;
  y: number;
  px: number;
  py: number;
  /** How near, in pixels, counts as touching something. */
  reach: number;
}

/** What a view's module builds. `paint` runs every frame in which something has changed. */
interface View<Data> {
  element: HTMLElement;
  paint: (data: Data) => void;
}

type RichText = (
  | string
  | { tag: string; attributes: Record<string, string>; children: RichText }
)[];

interface BridgeMessage {
  session: string;
  revision: number;
  page: string;
  query: string | null;
  safeLength: number;
  awaitsFragment: boolean;
  settings: Record<string, any>;
}

interface Window {
  Plotly: any;
}
