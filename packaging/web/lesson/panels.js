// The templates for a lesson's text, code, numbers and controls. lit-html puts every string in as text.
/** @import {Actions, Button, Code, Text, View} from './view.js' */
import {html, nothing} from 'lit-html';
import {live} from 'lit-html/directives/live.js';
import {styleMap} from 'lit-html/directives/style-map.js';
import {drawing, readable} from './drawing.js';

/** @param {Event} event */
function toggleMeaning(event) {
  if (event instanceof KeyboardEvent && event.key !== 'Enter' && event.key !== ' ') return;
  event.preventDefault();
  const word = /** @type {HTMLElement} */ (event.currentTarget);
  word.setAttribute('aria-expanded', String(!word.nextElementSibling?.toggleAttribute('hidden')));
}

/** @param {Text[number]} part */
function span({text, color, meaning}) {
  const style = styleMap({color: color && readable(color)});
  if (!meaning) return color ? html`<span style=${style}>${text}</span>` : text;
  return html`<span class="word" role="button" tabindex="0" aria-expanded="false" style=${style} @click=${toggleMeaning}
      @keydown=${toggleMeaning}>${text}</span><span class="meaning" hidden>${meaning}</span>`;
}

/** @param {Text} text */
function paragraphs(text) {
  /** @type {Text[]} */
  const all = [[]];
  for (const part of text) {
    const [first, ...others] = part.text.split('\n').map(line => ({...part, text: line}));
    all[all.length - 1].push(first);
    all.push(...others.map(line => [line]));
  }
  return all.map(parts => html`<p>${parts.map(span)}</p>`);
}

/**
 * @param {Button[]} list
 * @param {Actions} actions
 */
function buttons(list, actions) {
  return list.length === 0 ? nothing : html`<div class="buttons">${list.map(button => html`
    <button name=${button.name} class=${button.isLit ? 'lit' : ''} ?disabled=${!button.isEnabled}
        title=${button.label.length < 3 ? button.help : nothing} @click=${() => actions.press(button.name)}>${button.label}</button>`)}
  </div>`;
}

/**
 * @param {string[]} names
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
function choices(names, chosen, choose) {
  return html`<div class="buttons">${names.map((name, k) => html`
    <button class=${k === chosen ? 'lit' : ''} aria-pressed=${k === chosen} @click=${() => choose(k)}>${name}</button>`)}
  </div>`;
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
function question({question: asked, state}, actions) {
  if (!asked) return nothing;
  /** @param {number} index */
  const answer = index => {
    actions.change({answer: index + 1});
    document.getElementById('verdict')?.scrollIntoView({block: 'nearest'});
  };
  return html`<fieldset>
    <legend class="task">Predict: ${asked.ask.map(span)}</legend>
    ${choices(asked.choices, (state?.answer ?? 0) - 1, answer)}
    <p id="verdict" role="status">${asked.verdict.map(span)}</p>
  </fieldset>`;
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function stepText(view, actions) {
  const {place, task} = view;
  return html`<article>
    ${place && html`<p class="dim">${place.chapterTitle} · step ${place.chapter}.${place.label}</p>
      <progress aria-label="The way through this chapter" max=${place.count} value=${place.index + 1}></progress>`}
    <h1 tabindex="-1">${view.title}</h1>
    ${paragraphs(view.text)}
    ${task?.some(part => part.text) ? html`<p class="task">Try: ${task.map(span)}</p>` : nothing}
    ${view.source && html`<p class="dim">${view.source}</p>`}
    ${question(view, actions)}
    ${buttons(view.offers, actions)}
    ${place && html`<p><button name="copy" class="dim" @click=${() => actions.copyLink()}>Copy a link to this step</button></p>`}
  </article>`;
}

/** @param {Code} code */
function listing(code) {
  const lines = code.map(line => html`<code class=${line.isLit ? 'lit' : ''}>${line.text}\n</code>`);
  return code.length === 0 ? nothing : html`<pre>${lines}</pre>`;
}

/** @param {View['values'][number]} row */
function valueRow({name, formula, text, color, isKey}) {
  const style = styleMap({color: readable(color)});
  if (isKey) return html`<li><span aria-hidden="true" style=${style}>${name}</span> ${text}</li>`;
  if (!name) return html`<li style=${style}>${text}</li>`;
  return html`<li><span style=${style}>${name}</span>${formula && ` = ${formula}`} <span class="value">= ${text}</span></li>`;
}

/** @param {View} view */
export function values(view) {
  const side = 180;
  return html`<section tabindex="0" aria-label="Code and numbers">
    ${view.hasEditor ? nothing : listing(view.code)}
    ${view.inset && html`<svg class="inset" width=${side} height=${side} role="img" aria-label="The same, laid flat">
      ${drawing(view.inset, ([x, y]) => [side / 2 * (1 + x), side / 2 * (1 - y)])}</svg>`}
    <ul class="rows">${view.values.map(valueRow)}</ul>
    ${view.recap?.length ? html`<h2>Code from the last steps</h2>` : nothing}
    ${view.recap?.map(step => html`<details><summary>${step.title}</summary>${listing(step.code)}</details>`)}
  </section>`;
}

/**
 * @param {string} label
 * @param {number} value
 * @param {[least: number, most: number, step: number]} range
 * @param {(value: number) => void} set
 */
function slider(label, value, [least, most, step], set) {
  /** @param {Event} event */
  const slide = event => set(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return html`<label>${label}<input type="range" min=${least} max=${most} step=${step} .value=${live(String(value))}
      @input=${slide}></label>`;
}

/**
 * @param {NonNullable<View['diagram']>} diagram
 * @param {number} wanted
 * @param {Actions} actions
 */
function figureControls({choices: names, sliderText, sliderMost}, wanted, actions) {
  /** @param {number} number */
  const within = number => Math.max(0, Math.min(number, sliderMost));
  /** @param {number} number */
  const set = number => actions.change({slider: within(number)});
  const value = within(wanted);
  if (names.length > 0) return choices(names, value, set);
  return sliderText === '' ? nothing : html`<div class="slider">
    <button aria-label="One less" @click=${() => set(value - 1)}>−</button>
    ${slider(sliderText, value, [0, sliderMost, 1], set)}
    <button aria-label="One more" @click=${() => set(value + 1)}>+</button>
  </div>`;
}

/**
 * These do by keyboard what a drag in the picture does. The plane turns about the body's middle.
 * @param {NonNullable<View['plane']>} plane
 * @param {(plane: object) => void} set
 */
function planeControls({normal, distance, middle, reach}, set) {
  /** @param {number[]} n */
  const level = n => n.reduce((sum, x, k) => sum + x * middle[k], 0);
  const offset = (distance - level(normal)) / reach;
  const angle = Math.atan2(normal[1], normal[0]);
  const across = Math.max(Math.hypot(normal[0], normal[1]), 0.2);
  /** @type {(n: number[], by: number) => void} */
  const place = (n, by) => set({normal: n, distance: level(n) + by * reach});
  return html`<div class="slider">
    ${slider('Move the plane', offset, [-1, 1, 0.02], by => place(normal, by))}
    ${slider('Turn it', angle, [-3.2, 3.2, 0.05], to => place([across * Math.cos(to), across * Math.sin(to), normal[2]], offset))}
  </div>`;
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function controls(view, actions) {
  if (view.diagram) return figureControls(view.diagram, view.state?.slider ?? 0, actions);
  if (view.plane) return planeControls(view.plane, plane => actions.submit({...view.teach, plane}));
  if (view.t === undefined) return nothing;
  return html`<div class="slider">${slider(`t = ${view.t.toFixed(2)}`, view.t, [0, 1, 0.005], t => actions.submit({do: 't', t}))}</div>`;
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function navigation(view, actions) {
  /** @param {number} time */
  const scrub = time => actions.submit({...view.teach, time, playing: false});
  return html`${buttons(view.steps, actions)}
    ${view.timeline && html`<div class="slider">${slider('Time', view.timeline.time, [0, view.timeline.end, 0.02], scrub)}</div>`}
    ${buttons(view.navigation, actions)}`;
}

/** @param {View} view */
export function messages(view) {
  return view.messages.map(message => html`<p>${message}</p>`);
}

/**
 * @param {NonNullable<View['contents']>[number]} chapter
 * @param {number} number
 * @param {View['place']} place
 */
function chapterList({title, isFinished, steps}, number, place) {
  const isOpen = number === place?.chapter;
  return html`<details ?open=${isOpen}>
    <summary>${number}. ${title} ${isFinished ? html`<span class="right" role="img" aria-label="finished">✓</span>` : nothing}</summary>
    <ul class="rows">${steps.map(step => html`<li><a href="#chapter=${number}&step=${step.label}"
        aria-current=${isOpen && step.label === place.label ? 'step' : nothing}>${number}.${step.label} ${step.title}</a></li>`)}</ul>
  </details>`;
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function reference({contents, glossary, place}, actions) {
  return html`<header>
      <h2 id="reference-title">${contents ? 'Contents' : 'Glossary'}</h2>
      <button @click=${() => actions.press(contents ? 'contents' : 'glossary')}>Close</button>
    </header>
    ${contents?.map((chapter, k) => chapterList(chapter, k + 1, place))}
    ${glossary && html`<dl>${glossary.map(({word, meaning, chapter, label}) => html`
      <dt>${word}</dt><dd>${meaning} <a href="#chapter=${chapter}&step=${label}">Step ${chapter}.${label}</a></dd>`)}</dl>`}`;
}
