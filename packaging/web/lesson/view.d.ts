// What src/app/session/lesson_json.cpp says about the open step or lesson, and what exercises/marking.py says about code.

export type Place = [number, number];
export type Text = {text: string; color?: string; meaning?: string}[];
export type Code = {text: string; isLit: boolean}[];
export type Button = {name: string; label: string; help: string; isLit: boolean; isEnabled: boolean};

export interface Overlay {
  patches: {points: Place[]; color: string}[];
  lines: {from: Place; to: Place; color: string; width: number; isArrow: boolean}[];
  dots: {at: Place; color: string; radius: number}[];
  labels: {at: Place; text: string; color: string; isCentred: boolean}[];
}

export interface Diagram {
  overlay: Overlay;
  handles: number;
  snap: number;
  targets: Place[];
  isSolid: boolean;
  sliderText: string;
  sliderMost: number;
  choices: string[];
}

export interface StepState {
  points: Place[];
  clicks: number[];
  slider: number;
  view: Place;
  answer?: number;
}

export interface View {
  link: string;
  title: string;
  text: Text;
  code: Code;
  values: {name: string; formula?: string; text: string; color: string; isKey?: boolean}[];
  offers: Button[];
  steps: Button[];
  navigation: Button[];
  messages: string[];
  hasEditor: boolean;
  source?: string;
  task?: Text;
  place?: {chapter: number; chapterTitle: string; label: string; index: number; count: number};
  state?: StepState;
  question?: {ask: Text; choices: string[]; verdict: Text};
  write?: string[];
  recap?: {title: string; code: Code}[];
  contents?: {title: string; isFinished: boolean; steps: {label: string; title: string}[]}[];
  glossary?: {word: string; meaning: string; chapter: number; label: string}[];
  diagram?: Diagram;
  inset?: Overlay;
  teach?: object;
  timeline?: {time: number; end: number};
  t?: number;
  plane?: {normal: number[]; distance: number; middle: number[]; reach: number};
}

/** The templates act on the program through these. */
export interface Actions {
  press(button: string): void;
  submit(command: object): void;
  /** Changes what the learner has done in the step. */
  change(state: Partial<StepState>): void;
  copyLink(): void;
}

export interface Mark {
  name: string;
  chapter: number;
  written: boolean;
  passed: boolean;
  reason?: string;
  given?: string;
  expected?: string;
  answer?: string;
  /** This tells of an exception or a missing return, which is no fault in the mathematics. */
  slip?: string;
  printed?: string;
  picture?: string;
}
