// The code editor. It is built into a file of its own, which is fetched when a step first needs it.
import {indentWithTab, isolateHistory} from '@codemirror/commands';
import {python} from '@codemirror/lang-python';
import {HighlightStyle, bracketMatching, indentUnit, syntaxHighlighting} from '@codemirror/language';
import {EditorView, highlightActiveLine, keymap, lineNumbers} from '@codemirror/view';
import {tags} from '@lezer/highlight';
import {minimalSetup} from 'codemirror';

const COLORS = HighlightStyle.define([
  {tag: tags.keyword, color: '#f0a6d0'},
  {tag: [tags.comment, tags.string], color: '#9fd8bf'},
  {tag: [tags.number, tags.bool, tags.null], color: '#f5d98b'},
  {tag: tags.function(tags.definition(tags.variableName)), color: '#8fd0f5', fontWeight: 'bold'},
]);

const THEME = EditorView.theme({
  '&': {backgroundColor: '#0d1215'},
  '.cm-gutters': {backgroundColor: '#0d1215', color: '#a39c92'},
  '.cm-activeLine': {backgroundColor: '#ffffff0d'},
  '& > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {background: '#27435a !important'},
  '.cm-cursor': {borderLeft: '2px solid #f5d98b'},
}, {dark: true});

export class Editor {
  /**
   * @param {Element} parent
   * @param {string} code
   * @param {{onChange: () => void, onRun: () => void}} listeners
   */
  constructor(parent, code, {onChange, onRun}) {
    const run = () => {
      onRun();
      return true;
    };
    this.view = new EditorView({
      parent,
      doc: code,
      extensions: [
        keymap.of([{key: 'Mod-Enter', run}, {key: 'Mod-s', run}, indentWithTab]),
        minimalSetup, lineNumbers(), highlightActiveLine(), bracketMatching(), python(), indentUnit.of('    '),
        syntaxHighlighting(COLORS), THEME, EditorView.lineWrapping,
        EditorView.contentAttributes.of({'aria-label': 'Your Python file', 'aria-describedby': 'editor-keys', 'tabindex': '0'}),
        EditorView.updateListener.of(update => update.docChanged && onChange()),
      ],
    });
  }

  code() {
    return this.view.state.doc.toString();
  }

  /**
   * Undo brings the old code back.
   * @param {string} code
   */
  replace(code) {
    this.view.dispatch({changes: {from: 0, to: this.view.state.doc.length, insert: code}, annotations: isolateHistory.of('full')});
  }

  /**
   * Scrolls to a function. If it is still a stub, the stub is selected, so that typing replaces it.
   * @param {string} name
   */
  showFunction(name) {
    const found = new RegExp(`^def ${name}\\(.*\\n(?: +""".*\\n)?[ \\t]*(# Write this\\.\\n.*)?`, 'm').exec(this.code());
    if (!found) return;
    const end = found.index + found[0].length;
    this.view.dispatch({
      selection: {anchor: end - (found[1]?.length ?? 0), head: end},
      effects: EditorView.scrollIntoView(found.index, {y: 'start'}),
    });
  }

  /** @param {number} number */
  showLine(number) {
    const {doc} = this.view.state;
    const {to} = doc.line(Math.max(1, Math.min(number, doc.lines)));
    this.view.dispatch({selection: {anchor: to}, effects: EditorView.scrollIntoView(to, {y: 'center'})});
  }

  focus() {
    this.view.focus();
  }
}
