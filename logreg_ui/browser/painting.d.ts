// What the modules pass each other. What Python sends is in payloads.d.ts.

type Numbers = ArrayLike<number> & Iterable<number>;
type FloatArray = Float64Array | Float32Array;
type Pair = [number, number];

interface Confusion {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

interface Figure {
  x: Axis;
  y: Axis;
  traces?: Record<string, any>[];
  /** Make the key from the traces that have a name. */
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

/** One item of a key. Its shapes lie in a box that is `width` wide. */
interface Entry {
  before?: string;
  label: string;
  width: number;
  shapes: Shape[];
}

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

interface Window {
  Plotly: any;
}
