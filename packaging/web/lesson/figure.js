// Shows a figure of the course, and turns drags, clicks and keys on it into changes of the step's state.
/** @import {Actions, Diagram, Place, StepState, View} from './view.js' */
import {html, nothing, render, svg} from 'lit-html';
import {drawing} from './drawing.js';

const SIZE = 8;  // A figure's x and y run from 0 to this, with a margin all round.
const MARGIN = 1.1;
const REACH = 26;  // A press takes what lies this near, in pixels.

/** @type {Record<string, Place | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};

/** @type {(a: Place, b: Place) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Returns the index of the nearest point within reach, or -1.
 * @param {Place[]} points
 * @param {Place} to
 * @param {number} reach
 */
function nearest(points, to, reach) {
  const distances = points.map(point => distance(point, to));
  return distances.indexOf(Math.min(reach, ...distances));
}

export class Figure {
  /**
   * @param {HTMLElement} parent
   * @param {Actions} actions
   */
  constructor(parent, actions) {
    this.parent = parent;
    this.actions = actions;
    /** @type {{diagram: Diagram, state: StepState, title: string} | null} */
    this.shown = null;
    /** @type {{handle: number, last: Place} | null} */
    this.drag = null;
    this.unit = 1;
    this.middle = [0, 0];
    new ResizeObserver(() => this.draw()).observe(parent);
    parent.addEventListener('pointerdown', event => this.press(event));
    parent.addEventListener('pointermove', event => this.move(event));
    for (const type of ['pointerup', 'pointercancel']) parent.addEventListener(type, () => { this.drag = null; });
  }

  /** @param {View | null} view */
  show(view) {
    this.shown = view?.diagram && view.state ? {diagram: view.diagram, state: view.state, title: view.title} : null;
    this.draw();
  }

  /** @type {(point: Place) => Place} */
  toPixels = ([x, y]) => [this.middle[0] + this.unit * (x - SIZE / 2), this.middle[1] - this.unit * (y - SIZE / 2)];

  /**
   * @param {PointerEvent} event
   * @returns {Place}
   */
  placeOf({clientX, clientY}) {
    const {left, top} = this.parent.getBoundingClientRect();
    return [SIZE / 2 + (clientX - left - this.middle[0]) / this.unit, SIZE / 2 - (clientY - top - this.middle[1]) / this.unit];
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (!this.shown || event.button !== 0) return;
    const {diagram, state} = this.shown;
    const at = this.placeOf(event);
    const handle = nearest(state.points.slice(0, diagram.handles), at, REACH / this.unit);
    const target = nearest(diagram.targets, at, REACH / this.unit);
    if (target >= 0) return this.click(target);
    if (handle < 0 && !diagram.isSolid) return;
    this.drag = {handle, last: at};
    this.parent.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (!this.drag) return;
    const at = this.placeOf(event);
    const {handle, last} = this.drag;
    this.drag.last = at;
    handle >= 0 ? this.moveHandle(handle, at) : this.turn([20 * (at[0] - last[0]), 20 * (at[1] - last[1])]);
  }

  /** @param {number} target */
  click(target) {
    this.actions.change({clicks: [...this.shown?.state.clicks ?? [], target]});
  }

  /**
   * @param {number} handle
   * @param {Place} to
   */
  moveHandle(handle, to) {
    if (!this.shown || handle >= this.shown.diagram.handles) return;
    const {diagram: {snap}, state: {points}} = this.shown;
    const snapped = /** @type {Place} */ (to.map(x => Math.max(0, Math.min(Math.round(x / snap) * snap, SIZE))));
    if (distance(snapped, points[handle]) > 0) this.actions.change({points: points.map((point, k) => k === handle ? snapped : point)});
  }

  /** @param {Place} degrees */
  turn([right, up]) {
    const [yaw, pitch] = this.shown?.state.view ?? [0, 0];
    this.actions.change({view: [yaw + right, Math.max(-85, Math.min(pitch - up, 85))]});
  }

  /**
   * Returns a listener that calls `act` with the direction of an arrow key.
   * @param {(direction: Place) => void} act
   */
  static onArrow(act) {
    return (/** @type {KeyboardEvent} */ event) => {
      const direction = ARROWS[event.key];
      if (!direction || event.altKey || event.metaKey) return;
      event.preventDefault();
      act(direction);
    };
  }

  /**
   * Draws a ring that the keyboard can reach. It is named by the label beside it.
   * @param {Diagram} diagram
   * @param {Place} point
   * @param {'handle' | 'target'} kind
   * @param {(event: KeyboardEvent) => void} onKey
   */
  ring({overlay: {labels}}, point, kind, onKey) {
    const name = labels[nearest(labels.map(label => label.at), point, 1.1)]?.text ?? '';
    const label = kind === 'handle' ? `Point ${name} at ${point.join(', ')}. The arrow keys move it.` : `Choose ${name}`;
    const [x, y] = this.toPixels(point);
    return svg`<circle class=${kind} cx=${x} cy=${y} r="13" tabindex="0" role="button" aria-label=${label} @keydown=${onKey} />`;
  }

  /** @param {{diagram: Diagram, state: StepState}} shown */
  rings({diagram, state}) {
    const {snap} = diagram;
    const handles = state.points.slice(0, diagram.handles).map(([x, y], k) =>
      this.ring(diagram, [x, y], 'handle', Figure.onArrow(([dx, dy]) => this.moveHandle(k, [x + snap * dx, y + snap * dy]))));
    const targets = diagram.targets.map((point, k) => point[0] < -MARGIN ? nothing : this.ring(diagram, point, 'target', event => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      this.click(k);
      // A target that is used up goes, and the focus moves on to another.
      if (!this.parent.contains(document.activeElement)) /** @type {SVGElement | null} */ (this.parent.querySelector('.target'))?.focus();
    }));
    return [handles, targets];
  }

  draw() {
    if (!this.shown) return void render(nothing, this.parent);
    const {diagram, title} = this.shown;
    const {clientWidth: width, clientHeight: height} = this.parent;
    this.unit = Math.max(Math.min(width, height), 1) / (SIZE + 2 * MARGIN);
    this.middle = [width / 2, height / 2];
    const turn = Figure.onArrow(([x, y]) => this.turn([10 * x, 10 * y]));
    render(html`<svg role="group" class=${diagram.isSolid || diagram.handles > 0 ? 'handled' : ''}
        aria-label="Figure: ${title}.${diagram.isSolid ? ' The arrow keys turn it.' : ''} Its numbers are listed after it."
        tabindex=${diagram.isSolid ? 0 : nothing} @keydown=${diagram.isSolid ? turn : nothing}>
      ${drawing(diagram.overlay, this.toPixels)}
      ${diagram.isSolid ? svg`<text x="64" y="16" fill="#c4bdb3" aria-hidden="true">Drag to turn it.</text>` : nothing}
      ${this.rings(this.shown)}
    </svg>`, this.parent);
  }
}
