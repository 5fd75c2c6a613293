// The template for what a run of the learner's code has shown.
/** @import {Mark} from './view.js' */
import {html, nothing} from 'lit-html';

/**
 * @typedef {object} Results
 * @property {Mark[]} [marks]
 * @property {string} [problem]
 * @property {string} [printed]
 * @property {{text: string, isRight: boolean}} [verdict]
 */

/** @param {string | undefined} text */
function printed(text) {
  return text ? html`<p>Your code printed:</p><pre>${text}</pre>` : nothing;
}

/** @param {Mark} mark */
function failure(mark) {
  if (mark.slip) return html`<p class="wrong">✗ ${mark.name} fails a test. ${mark.slip}</p><pre>Given: ${mark.given}</pre>${printed(mark.printed)}`;
  const picture = `data:image/svg+xml,${encodeURIComponent(mark.picture ?? '')}`;
  return html`<p class="wrong">✗ ${mark.name} fails a test. The rule is: ${mark.reason}.</p>
    <pre>Given:    ${mark.given}\nExpected: ${mark.expected}\nYours:    ${mark.answer}</pre>
    ${printed(mark.printed)}
    <div class="scrolls" tabindex="0" role="group" aria-label="A picture of the test">
      <img src=${picture} alt="What ${mark.name} was given, the expected answer and yours, drawn side by side">
    </div>`;
}

/**
 * @param {Mark[]} marks
 * @param {string[]} wanted The step asks for these functions.
 */
function markList(marks, wanted) {
  const wrong = marks.filter(mark => mark.written && !mark.passed);
  const shown = wrong.find(mark => wanted.includes(mark.name)) ?? wrong[0];
  const borrowed = marks.filter(mark => !mark.written).length;
  return html`${wanted.map(name => {
      const mark = marks.find(one => one.name === name);
      if (!mark?.written) return html`<p>${name} is not written yet.</p>`;
      return mark.passed ? html`<p class="right">✓ ${name} passes its tests.</p>` : nothing;
    })}
    ${shown ? failure(shown) : nothing}
    ${wrong.length > 1 ? html`<p class="wrong">Also wrong: ${wrong.filter(mark => mark !== shown).map(mark => mark.name).join(', ')}.</p>` : nothing}
    <p>You have ${marks.filter(mark => mark.passed).length} of ${marks.length} functions right.
      ${borrowed > 0 ? `Kerf borrows ${borrowed} from the model answer.` : 'Nothing is borrowed.'}</p>`;
}

/**
 * @param {Results} results
 * @param {string[]} wanted
 */
export function resultList({marks, problem, printed: output, verdict}, wanted) {
  return html`${marks ? markList(marks, wanted) : nothing}
    ${problem ? html`<p class="wrong">${problem}</p>` : nothing}
    ${verdict ? html`<p class=${verdict.isRight ? 'right' : 'wrong'}>${verdict.text}</p>` : nothing}
    ${printed(output)}`;
}
