// The part of a step in which the learner writes code, has it marked, and cuts with it.
/** @import {Mark, View} from './view.js' */
/** @import {Results} from './results.js' */
import {html, nothing, render} from 'lit-html';
import {CodeFile, readCode} from './code_file.js';
import {Python} from './python.js';
import {resultList} from './results.js';

const EXERCISES = '/kerf/exercises';
const MODEL = '/slicer/model.obj';
const PIECES = '/slicer/pieces';

/**
 * @param {KerfFileSystem} FS
 * @param {string} folder
 */
const filesIn = (FS, folder) => FS.readdir(folder).filter(name => /\.(py|obj)$/.test(name));

export class Exercise {
  /**
   * @param {HTMLElement} parent
   * @param {Kerf} kerf
   * @param {KerfHost} host
   */
  constructor(parent, kerf, host) {
    const {FS} = kerf.module;
    FS.mkdirTree(PIECES);
    const modules = Object.fromEntries(filesIn(FS, EXERCISES).map(name => [name, FS.readFile(`${EXERCISES}/${name}`)]));
    this.parent = parent;
    this.kerf = kerf;
    this.files = host.files;
    this.python = new Python(host.files, modules);
    this.file = new CodeFile(host, new TextDecoder().decode(modules['slicer.py']), () => this.editor?.replace(this.file.code));
    /** @type {import('./editor.js').Editor | null} */
    this.editor = null;
    /** @type {View | null} */
    this.view = null;
    /** @type {Results} */
    this.results = {};
    /** This tells what is being done, and is empty at rest. */
    this.doing = '';
    this.note = '';
    /** The code that has been marked last also makes the cuts, so that a half-typed line does not spoil them. */
    this.marked = '';
    this.isMarkingDue = false;
    this.isCutDue = false;
  }

  /** @param {View | null} view */
  show(view) {
    const before = this.view;
    this.view = view?.hasEditor ? view : null;
    if (!this.view) return;
    if (before?.title !== this.view.title) {
      this.results = {};
      this.note = '';
      this.draw();
      this.startEditor().then(() => this.editor?.showFunction(this.view?.write?.[0] ?? 'sign'));
      this.run();
    } else if (JSON.stringify(before.plane) !== JSON.stringify(this.view.plane)) {
      this.isCutDue = true;
      this.work();
    }
  }

  async startEditor() {
    try {
      /** @type {typeof import('./editor.js')} */
      const {Editor} = await import(new URL(this.files['editor.js'], location.href).href);
      const parent = /** @type {Element} */ (this.parent.querySelector('#editor'));
      this.editor ??= new Editor(parent, this.file.code, {onChange: () => this.save(), onRun: () => this.run()});
    } catch {
      this.say('The editor could not be fetched. Check the connection, and reload the page.');
    }
  }

  save() {
    const code = this.editor?.code() ?? this.file.code;
    if (code !== this.file.code) this.file.save({code});
    this.draw();
  }

  /** @param {string} note */
  say(note) {
    this.note = note;
    this.draw();
  }

  run() {
    this.isMarkingDue = true;
    this.note = '';
    return this.work();
  }

  /** Whatever falls due during a run is done after it. */
  async work() {
    if (this.doing) return;
    try {
      while (this.view && (this.isMarkingDue || this.isCutDue)) {
        if (!this.python.isStarted()) await this.during('Fetching Python, which is 13 MB…', this.python.start());
        await (this.isMarkingDue ? this.mark() : this.cut());
      }
    } catch (error) {
      this.results = {marks: this.results.marks, problem: /** @type {Error} */ (error).message};
      this.isMarkingDue = this.isCutDue = false;
    }
    this.doing = '';
    this.draw();
  }

  /**
   * @template T
   * @param {string} doing
   * @param {Promise<T>} promise
   */
  during(doing, promise) {
    this.doing = doing;
    this.draw();
    return promise;
  }

  async mark() {
    this.isMarkingDue = false;
    this.marked = this.file.code;
    this.results = {};
    const answer = await this.during('Testing your functions…', this.python.call('mark', this.marked));
    this.results = answer;
    this.isCutDue = true;
    if (answer.line && this.marked === this.file.code) this.editor?.showLine(answer.line);
  }

  async cut() {
    const {FS} = this.kerf.module;
    const {marks} = this.results;
    const title = this.view?.title;
    this.isCutDue = false;
    const plane = this.kerf.call('kerf_begin_cut', 'string', MODEL);
    if (!plane) return;
    const model = new TextDecoder().decode(FS.readFile(MODEL));
    const hasSlip = marks?.some(mark => mark.slip);
    const answer = !marks || hasSlip ? {} : await this.during('Cutting with your code…', this.python.call('cut', this.marked, model, plane));
    if (title !== this.view?.title) return;
    for (const name of filesIn(FS, PIECES)) FS.unlink(`${PIECES}/${name}`);
    for (const [k, text] of (answer.pieces ?? []).entries()) FS.writeFile(`${PIECES}/piece-${k}.obj`, new TextEncoder().encode(text));
    const verdict = JSON.parse(this.kerf.call('kerf_end_cut', 'string', PIECES));
    if (answer.pieces) this.results = {marks, verdict, printed: answer.printed};
    if (answer.problem) this.results = {marks, problem: `The cut failed with ${answer.problem}`, printed: answer.printed};
  }

  /**
   * @param {string} code
   * @param {string} question It is asked if the learner has written anything.
   */
  replace(code, question) {
    const isLost = this.file.code !== this.file.starter && this.file.code !== code;
    if (!this.editor || (isLost && !confirm(question))) return;
    this.editor.replace(code);
    this.editor.showFunction(this.view?.write?.[0] ?? 'sign');
    this.run();
  }

  /** @param {File | undefined} file */
  async open(file) {
    try {
      if (file) this.replace(await readCode(file), `Replace your code with ${file.name}?`);
    } catch (error) {
      this.say(/** @type {Error} */ (error).message);
    }
  }

  /** @param {SubmitEvent} event */
  handIn(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    this.file.save({learner: String(new FormData(form).get('learner'))});
    form.hidden = true;
    this.say(`${this.file.download(`slicer-${this.file.learner}`)} is in your downloads. Give that file to your teacher.`);
  }

  toolbar() {
    /** @param {string} selector */
    const find = selector => /** @type {HTMLInputElement} */ (this.parent.querySelector(selector));
    /** @param {string} name */
    const goTo = name => {
      this.editor?.showFunction(name);
      this.editor?.focus();
    };
    const run = () => this.run().then(() => find('#results').scrollIntoView({block: 'nearest'}));
    const upload = () => this.open(find('#upload').files?.[0]).then(() => { find('#upload').value = ''; });
    const askName = () => find('#hand-in').toggleAttribute('hidden') || find('#hand-in input').focus();
    return html`<div class="buttons">
        <button name="run" class="lit" @click=${run}>Run</button>
        <button name="stop" ?disabled=${!this.doing} @click=${() => this.python.stop('You stopped it.')}>Stop</button>
        <button name="download" @click=${() => this.say(`${this.file.download('slicer')} is in your downloads.`)}>Download</button>
        <button name="upload" @click=${() => find('#upload').click()}>Upload</button>
        <button name="hand-in" @click=${askName}>Hand in</button>
        <button name="clear" @click=${() => this.replace(this.file.starter, 'Replace all of your code with the empty starter?')}>New file</button>
        ${this.view?.write?.map(name => html`<button name="go-to" @click=${() => goTo(name)}>Go to ${name}</button>`)}
      </div>
      <input id="upload" type="file" accept=".py,.txt,text/*" hidden @change=${upload}>
      <form id="hand-in" hidden @submit=${(/** @type {SubmitEvent} */ event) => this.handIn(event)}>
        <label>Your name, for the file<input type="text" name="learner" required maxlength="50" value=${this.file.learner}></label>
        <div class="buttons"><button class="lit">Download the file to hand in</button></div>
      </form>`;
  }

  draw() {
    const isStale = !this.doing && this.marked !== '' && this.marked !== this.file.code;
    render(html`<section aria-label="Your slicer">
      ${this.toolbar()}
      <div id="editor"></div>
      <p id="editor-keys" class="dim">Saved as you type. Ctrl+Enter runs. Tab indents, and after Esc it leaves the editor.</p>
      <div id="results" role="status" aria-busy=${this.doing !== ''} tabindex="0">
        ${this.file.problem ? html`<p class="wrong">${this.file.problem}</p>` : nothing}
        ${[this.note, this.doing, isStale && 'You have changed the code since this run.'].filter(Boolean).map(line => html`<p class="task">${line}</p>`)}
        ${resultList(this.results, this.view?.write ?? [])}
      </div>
    </section>`, this.parent);
  }
}
