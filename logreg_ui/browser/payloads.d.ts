// Generated from the Python types by `npm run types`. Do not edit.

interface Payloads {
  view:
    | ByHandView
    | CompareView
    | CopyView
    | DescentView
    | DownloadsView
    | EvaluateView
    | FigureView
    | GeometryView
    | LessonView
    | LossesView
    | PlanesView
    | PlaygroundView
    | RunawayView
    | TableView
    | WeightsView;
  settings: Settings;
  answer: Answer;
  saved: Saved;
  variant: Variant;
  message: Message;
}
/**
 * `optimum` holds w₁, w₂, b and the total for each λ.
 */
interface ByHandView {
  kind: "by-hand";
  stops: Stops;
  optimum: FloatArray[] | null;
  message: string;
}
interface Stops {
  lambdas: FloatArray;
  C: FloatArray;
  lambda1: FloatArray;
  lambda2: FloatArray;
  l1Ratio: number;
}
interface CompareView {
  kind: "compare";
  cloud: Cloud;
  stops: Stops;
  columns: Fitted[];
}
/**
 * `frame` is left, right, bottom and top. `editing` is null if nothing can be drawn.
 *
 * `classes` are by slot. `slots` are those of the data's own classes.
 */
interface Cloud {
  target: string;
  classes: string[];
  slots: number[];
  axes: string[];
  frame: number[];
  points: Points;
  test: Points | null;
  editing: Editing | null;
  sampled: string;
  held: string;
}
interface Points {
  x: Numbers;
  y: Numbers;
  labels: Numbers;
  masses?: Numbers;
}
interface Editing {
  lattice: number;
  most: number;
}
/**
 * A fit, or a message that says why there is none.
 */
interface Fitted {
  fit: Fit | null;
  message: string;
}
interface Fit {
  slots: number[];
  weights: Weights[];
  surfaces: Surface[];
  messages: string[];
  train: Scored;
  test: Scored | null;
  balanced: boolean;
  guessing: number;
  penalty: FloatArray;
  reach: FloatArray;
  rescaled: Rescaling[];
  code: Code;
}
/**
 * One score's, for the terms that get a line. Arrays have one row for each λ.
 */
interface Weights {
  slot: number;
  lambdas: FloatArray;
  mix: number;
  names: string[];
  places: number[];
  own: FloatArray[];
  scale: FloatArray;
  intercept: FloatArray;
  terms: number;
  free: number;
  nonzero: FloatArray;
  norms: FloatArray[];
  entering: string;
  ownUnits: boolean;
}
/**
 * One score as a polynomial in the two axes. `coef` has one row for each λ.
 */
interface Surface {
  powers: number[][];
  coef: Numbers[];
  centre: number[];
  spread: number[];
  logs?: (Logged | null)[];
}
/**
 * An axis's log(value + shift). It has a weight for each λ, or else takes the value's place.
 */
interface Logged {
  shift: number;
  weights: FloatArray | null;
}
/**
 * All but `loss` are sent only if the browser cannot work them out from two coordinates.
 *
 * At the plotted rows, `values` is by each term that has a line. If some have none, `z` is there
 * too, by λ and score.
 */
interface Scored {
  loss: FloatArray;
  z?: FloatArray[][];
  counts?: Counts;
  values?: FloatArray[];
}
/**
 * Out of `rows[class]`, `above[λ][class][threshold]` are predicted positive. With more than
 * two classes, `confusion[λ][class][predicted class]` takes its place.
 */
interface Counts {
  rows: number[];
  above?: FloatArray[][];
  confusion?: FloatArray[][];
}
interface Rescaling {
  name: string;
  centre: number;
  spread: number;
}
/**
 * The fit in Python, as `scripts.line.Line` describes it.
 */
interface Code {
  sklearn: string;
  ours: string;
  weakest: number;
}
/**
 * Text with a button that copies it. `st.code`'s needs a mouse to appear, and HTTPS.
 */
interface CopyView {
  kind: "copy";
  text: string;
  label: string;
}
interface DescentView {
  run: FloatArray[];
  diverged: boolean;
  newton: FloatArray[];
  optimum: number[] | null;
  message: string;
  kind: "descent";
  stops: Stops;
  offer: Offer | null;
  cloud: Cloud;
  slots: number[];
  landscape: Landscape;
  centre: number[];
  spread: number[];
  steps: number;
}
/**
 * `names` are by slot. `among` are the slots to choose from, and `pair` those in use.
 */
interface Offer {
  names: string[];
  among: number[];
  pair: number[];
}
/**
 * The log-loss on a grid of weights that runs from -half to half.
 */
interface Landscape {
  axes: string[];
  half: number[];
  loss: FloatArray[];
}
/**
 * Buttons, by file name. `st.download_button` could overtake a change that is on its way.
 */
interface DownloadsView {
  kind: "downloads";
  labels: {
    [k: string]: string;
  };
}
/**
 * `classes` are by slot.
 */
interface EvaluateView {
  kind: "evaluate";
  stops: Stops;
  classes: string[];
  slots: number[];
  offer: Offer | null;
  unbalanced: FloatArray[][][] | null;
  scores: Scores | null;
  message: string;
}
interface Scores {
  folds: number;
  notes: string[];
  train: FloatArray;
  mean: FloatArray;
  se: FloatArray;
  best: number;
  simplest: number;
  brier: FloatArray;
  nonzero: FloatArray;
  counts: Counts;
  rankings: Ranking[];
  guessing: number;
  verdicts: ("overfit" | "right" | "strong" | "no signal")[] | null;
}
/**
 * One class against the rest, for each λ. `curves` holds false and true positives, from the
 * highest cut down. `calibration` holds each bin's rows, summed probability and positives.
 */
interface Ranking {
  curves: FloatArray[][];
  calibration: FloatArray[][];
  auc: FloatArray;
}
interface FigureView {
  kind: "figure";
  title: string;
  summary: string;
  traces: Record<string, any>[];
  x: Axis;
  y: Axis;
}
/**
 * With `log`, values are log10, and whole ones between its two ends are labelled as powers
 * of ten. `labels` names the places 0, 1, 2 and so on.
 */
interface Axis {
  title: string;
  range?: number[];
  log?: number[];
  labels?: string[];
  ticks?: [number, string][];
}
/**
 * `solutions` holds both weights and the log-loss for each λ. `corner` is the weakest λ at
 * which L1 gives a zero.
 */
interface GeometryView {
  kind: "geometry";
  stops: Stops;
  offer: Offer | null;
  names: string[];
  landscape: Landscape;
  solutions: FloatArray[] | null;
  corner: number | null;
  message: string;
}
interface LessonView {
  kind: "lesson";
  id: string;
  plainTitle: string;
  title: (string | Formula)[];
  steps: StepView[];
}
interface Formula {
  tag: string;
  attributes: {
    [k: string]: string;
  };
  children: (string | Formula)[];
}
/**
 * A choice's `answer` is its place. `asked` and `options` are plain text, for the summary.
 */
interface StepView {
  page: string | null;
  text: (string | Formula)[][];
  kind: "" | "choice" | "number" | "goal";
  question: (string | Formula)[];
  asked: string;
  choices: (string | Formula)[][];
  options: string[];
  answer: number | null;
  tolerance: number;
  goal: Condition[];
  predict: boolean;
  explanation: (string | Formula)[][];
}
/**
 * One bound of a goal, with how its figure is shown.
 */
interface Condition {
  measure: string;
  label: string;
  least: boolean;
  value: number;
  places: number;
  percent: boolean;
}
interface LossesView {
  kind: "losses";
}
interface PlanesView {
  kind: "planes";
  opening: {
    [k: string]: unknown;
  };
}
/**
 * With both a fit and a message, the classes are separated and the fit is a stand-in.
 *
 * `layers` go with `levels`. `line` is the least-squares line's intercept and slope.
 */
interface PlaygroundView {
  fit: Fit | null;
  message: string;
  kind: "playground";
  cloud: Cloud;
  stops: Stops;
  choices: Choices;
  levels: Level[];
  layers: Surface[][];
  offer: Offer | null;
  judged: Judged | null;
  line: number[] | null;
  pinned: Pinned | null;
}
/**
 * Names by place: of inputs that can go across, and of features that can be grouped by.
 */
interface Choices {
  inputs: {
    [k: string]: string;
  };
  groups: {
    [k: string]: string;
  };
  proposed: number[];
  single: boolean;
}
/**
 * `rates` are the fractions of its rows in each class. `mean` is of the feature across.
 */
interface Level {
  name: string;
  rates: number[];
  mean: number;
}
/**
 * By an example's test rows, or else by cross-validation, whose losses are `heldOut`.
 */
interface Judged {
  verdicts: ("overfit" | "right" | "strong" | "no signal")[];
  heldOut: FloatArray | null;
}
/**
 * `z` is of the points now on screen, if the browser cannot work it out.
 */
interface Pinned {
  slots: number[];
  weights: Weights[];
  layers: Surface[][];
  degree: number;
  threshold: number;
  train: Figures;
  test: Figures | null;
  z: FloatArray[][] | null;
}
interface Figures {
  loss: number;
  accuracy: number;
}
interface RunawayView {
  kind: "runaway";
  stops: Stops;
}
/**
 * The first row is the header, and the first `labels` columns name the rows. `copied` is the
 * same with tabs and line ends, and with nothing that a spreadsheet would run.
 */
interface TableView {
  kind: "table";
  title: string;
  rows: string[][];
  labels: number;
  note: string;
  copied: string;
}
/**
 * `classes` are by slot. `weights` and `largest` have one for each score, or none.
 */
interface WeightsView {
  kind: "weights";
  stops: Stops;
  classes: string[];
  slots: number[];
  weights: Weights[];
  largest: Largest[];
  messages: string[];
}
/**
 * For each λ, the places and the weights per SD of the largest terms. `names` go by place.
 */
interface Largest {
  places: FloatArray[];
  perSd: FloatArray[];
  names: {
    [k: string]: string;
  };
}
interface Settings {
  penalty: "none" | "l1" | "l2" | "elastic";
  mix: number;
  lam: number;
  threshold: number;
  drawing: Drawing | null;
  pin: Fitting | null;
  test: boolean;
  units: "sd" | "own";
  against: "lambda" | "norm";
  curves: number[];
  line: boolean;
  present: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  pair: [number, number];
  paired: boolean;
  focus: number;
  "hand.penalty": "none" | "l1" | "l2" | "elastic";
  "hand.mix": number;
  "hand.lam": number;
  "hand.rows": [number, number, 0 | 1][];
  "hand.w1": number;
  "hand.w2": number;
  "hand.b": number;
  "hand.reveal": boolean;
  "planes.penalty": "none" | "l1" | "l2" | "elastic";
  "planes.mix": number;
  "planes.lam": number;
  "planes.points": [number, number, -1 | 1][];
  /**
   * @minItems 2
   * @maxItems 2
   */
  "planes.a": [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  "planes.b": [number, number];
  "planes.length": number;
  "planes.margin": number;
  "descent.start": [number, number] | null;
  "descent.rate": number;
  "descent.step": number;
  "descent.newton": boolean;
  "geometry.penalty": "none" | "l1" | "l2" | "elastic";
  "geometry.mix": number;
  "geometry.lam": number;
  hidden: string[];
  lesson: string;
  step: number;
  basis: string;
  data: string;
  fitting: Fitting;
}
/**
 * Edits on top of the source's rows. A moved row is removed, and added at its new place.
 *
 * Rows go by their numbers, so edits stay when an example's noise, seed or size changes.
 */
interface Drawing {
  /**
   * @minItems 4
   * @maxItems 4
   */
  frame: [number, number, number, number];
  /**
   * @maxItems 2000
   */
  x: number[];
  y: number[];
  labels: number[];
  /**
   * @maxItems 2000
   */
  removed: number[];
  /**
   * @maxItems 2000
   */
  flipped: number[];
}
/**
 * What makes one fit of a source differ from another. A pin keeps a copy of it.
 */
interface Fitting {
  penalty: "none" | "l1" | "l2" | "elastic";
  mix: number;
  lam: number;
  rows: number;
  noise: number;
  seed: number;
  drawing: Drawing | null;
  degree: number;
  /**
   * @maxItems 100
   */
  terms: (Product | Logarithm)[];
  standardize: boolean;
  balanced: boolean;
  threshold: number;
}
/**
 * Of a number with itself, it is the square.
 */
interface Product {
  first: string;
  second: string;
}
interface Logarithm {
  column: string;
  shift?: 0 | 1;
  alone?: boolean;
}
/**
 * From Python, once it has applied all edits up to `revision`. `refusals` are by key.
 */
interface Answer {
  session: string;
  revision: number;
  page: string;
  link: string;
  place: string;
  private: boolean;
  safeLength: number;
  settings: Settings;
  refusals: {
    [k: string]: string;
  };
  memory: Memory;
  uploads: UploadState[];
}
interface UploadState {
  ref: string;
  size: number | null;
}
/**
 * With `reports`, it looks for a course site to report to.
 */
interface Saved {
  lesson: LessonView | null;
  steps: SavedStep[];
  reports: boolean;
}
/**
 * For each combination of the offers, with the last changing fastest, `places` has the place
 * of a packed `Variant`.
 */
interface SavedStep {
  heading: string;
  settings: Settings;
  offers: [string, unknown[]][];
  places: number[];
  variants: string[];
}
interface Variant {
  views: (
    | ByHandView
    | CompareView
    | CopyView
    | DescentView
    | DownloadsView
    | EvaluateView
    | FigureView
    | GeometryView
    | LessonView
    | LossesView
    | PlanesView
    | PlaygroundView
    | RunawayView
    | TableView
    | WeightsView
  )[];
  fitting: {
    [k: string]: unknown;
  };
}
/**
 * From the browser. `session` is the one that it last heard from, and `upload` a file that
 * the server had lost.
 */
interface Message {
  revision: number;
  session: string;
  edits: Edit[];
  resume: Resumption | null;
  upload: string | null;
}
/**
 * A setting's new value, a typed strength such as "hand.typed.C", a "link" to open, a
 * step to "go" to, or another tab's "draft". The value is checked where it goes,
 * so that a bad one spoils no other.
 */
interface Edit {
  revision: number;
  place: string;
  key: string;
  value: unknown;
}
interface Resumption {
  link: string | null;
  memory: Memory | null;
}
/**
 * What a tab keeps for a later session. `names` are its uploads', by digest. `secret` stands
 * in for the cookie where there is none. `draft` is a lesson's, as JSON.
 */
interface Memory {
  shelf: {
    [k: string]: string;
  };
  names: {
    [k: string]: string;
  };
  secret: string;
  draft: string;
}
