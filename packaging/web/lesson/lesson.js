// Shows the open step of the course, or the open lesson, as HTML. The program holds all of its state.
/** @import {Actions, View} from './view.js' */
import {nothing, render} from 'lit-html';
import {keyed} from 'lit-html/directives/keyed.js';
import {Address} from './address.js';
import {Exercise} from './exercise.js';
import {Figure} from './figure.js';
import {controls, messages, navigation, reference, stepText, values} from './panels.js';

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @implements {Actions} */
export class Lesson {
  /**
   * @param {Kerf} kerf
   * @param {KerfHost} host
   */
  constructor(kerf, host) {
    this.kerf = kerf;
    /** @type {View | null} */
    this.view = null;
    this.json = 'null';
    this.dialog = /** @type {HTMLDialogElement} */ (element('reference'));
    this.figure = new Figure(element('figure'), this);
    this.exercise = new Exercise(element('exercise'), kerf, host);
    this.address = new Address(link => this.call('kerf_open_link', link));
    this.dialog.addEventListener('close', () => this.closeReference());
    this.dialog.addEventListener('click', event => event.target instanceof HTMLAnchorElement && this.closeReference());
    document.addEventListener('keydown', event => this.stepByKey(event));
    this.address.follow();
  }

  /**
   * Returns the link of the step that is open afterwards.
   * @param {string} name
   * @param {string} argument
   */
  call(name, argument) {
    this.kerf.call(name, null, argument);
    this.update();
    return this.view?.link ?? '';
  }

  /** @param {string} button */
  press(button) {
    this.call('kerf_press', button);
  }

  /** @param {object} command */
  submit(command) {
    this.call('kerf_submit', JSON.stringify(command));
  }

  /** @type {Actions['change']} */
  change(state) {
    this.submit({do: 'figure', ...this.view?.state, ...state});
  }

  /** A browser keeps the clipboard from pages that are not served securely, and then the user copies the link. */
  async copyLink() {
    const address = new URL(`#${this.view?.link}`, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      this.call('kerf_notify', 'The link is copied.');
    } catch {
      prompt('Copy this link:', address);
    }
  }

  /** @param {File} file */
  async openCode(file) {
    if (this.view?.hasEditor) return this.exercise.open(file);
    this.call('kerf_notify', 'To open a Python file, go to a step that has the editor, or to Run my slicer in Learn.');
  }

  closeReference() {
    if (this.view?.contents) this.press('contents');
    if (this.view?.glossary) this.press('glossary');
  }

  /**
   * A control that has a use for the arrow keys keeps them.
   * @param {KeyboardEvent} event
   */
  stepByKey(event) {
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
    const isTaken = event.target instanceof Element && event.target.closest('input, canvas, dialog, #exercise');
    const exit = this.view?.navigation.some(({name}) => name === 'leave') ? 'leave' : 'close';
    const button = {ArrowLeft: 'back', ArrowRight: 'next', Escape: exit, e: 'explain'}[event.key];
    if (this.view && isPlain && !isTaken && button) this.press(button);
  }

  /** Call this once a frame. */
  update() {
    const json = this.kerf.call('kerf_lesson', 'string');
    if (json === this.json) return;
    const before = this.view;
    this.json = json;
    /** @type {View | null} */
    const view = this.view = JSON.parse(json);
    const place = view?.place;
    document.title = view ? `${place ? `${place.chapter}.${place.label} ` : ''}${view.title} · Kerf` : 'Kerf';
    this.address.show(view?.link ?? '');
    this.draw(view);
    if (!view) return element('canvas').focus();
    // A reader starts each step at its top. In a lesson, the buttons that were pressed keep the focus.
    if (before && JSON.stringify(before.place) === JSON.stringify(place)) return;
    scrollTo(0, 0);
    document.querySelector('h1')?.focus({preventScroll: true});
  }

  /** @param {View | null} view */
  draw(view) {
    const hasValues = view && (view.hasEditor ? view.values.length + (view.recap?.length ?? 0) : view.code.length + view.values.length);
    const classes = {'teaching': view, 'has-figure': view?.diagram, 'has-editor': view?.hasEditor, 'has-values': hasValues};
    for (const [name, isOn] of Object.entries(classes)) document.body.classList.toggle(name, Boolean(isOn));
    for (const [id, template] of Object.entries({text: stepText, values, controls, navigation, messages, reference})) {
      const key = id === 'text' || id === 'values' ? view?.title : '';
      render(view ? keyed(key, template(view, this)) : nothing, element(id));
    }
    const hasReference = Boolean(view?.contents ?? view?.glossary);
    if (hasReference !== this.dialog.open) hasReference ? this.dialog.showModal() : this.dialog.close();
    this.figure.show(view);
    this.exercise.show(view);
  }
}
