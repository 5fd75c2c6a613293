// The learner's file: keeping it in the browser's storage, and getting it in and out of the page.

const NAME = 'slicer.json';
const VERSION = 1;
const MOST_BYTES = 200_000;

export class CodeFile {
  /**
   * @param {KerfHost} host
   * @param {string} starter
   * @param {() => void} onChangeElsewhere
   */
  constructor(host, starter, onChangeElsewhere) {
    this.host = host;
    this.starter = starter;
    this.code = starter;
    this.learner = '';
    /** This tells why the code is not stored. */
    this.problem = '';
    this.isReadOnly = false;
    this.read();
    // All tabs show the same file, so none can overwrite what was typed in another.
    addEventListener('storage', event => {
      if (!event.key?.endsWith(NAME) || event.newValue === null || this.problem) return;
      this.read();
      onChangeElsewhere();
    });
    addEventListener('beforeunload', event => this.problem && this.code !== starter && event.preventDefault());
  }

  /** What cannot be read is left as it is. */
  read() {
    const text = this.host.readConfig(NAME);
    if (!text) return;
    try {
      const {version, code, learner} = JSON.parse(text);
      if (version > VERSION) throw new Error('a newer Kerf has stored it');
      if (typeof code !== 'string' || typeof learner !== 'string') throw new Error('it is damaged');
      Object.assign(this, {code, learner});
    } catch (error) {
      this.isReadOnly = true;
      this.problem = `Your stored code cannot be read: ${/** @type {Error} */ (error).message}. Download what you write now.`;
    }
  }

  /** @param {{code?: string, learner?: string}} change */
  save(change) {
    Object.assign(this, change);
    if (this.isReadOnly) return;
    try {
      this.host.writeConfig(NAME, new TextEncoder().encode(JSON.stringify({version: VERSION, code: this.code, learner: this.learner})));
      this.problem = '';
    } catch (error) {
      this.problem = `Your code is not saved: ${/** @type {Error} */ (error).message}. Download it before you leave.`;
    }
  }

  /**
   * Returns the download's name.
   * @param {string} stem
   */
  download(stem) {
    const link = document.createElement('a');
    link.download = `${stem.match(/[\p{L}\p{M}\p{N}']+/gu)?.join('-')}.py`;
    link.href = URL.createObjectURL(new Blob([this.code], {type: 'text/x-python'}));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    return link.download;
  }
}

/**
 * Returns the text of a file, or throws an error that says why it is no Python file.
 * @param {File} file
 */
export async function readCode(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than the limit of ${MOST_BYTES / 1000} KB.`);
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder('utf-8', {fatal: true}).decode(bytes);
    if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  } catch {
    // The message below covers this too.
  }
  throw new Error(`${file.name} is not UTF-8 text, which Python needs. Save it as UTF-8, and open it again.`);
}
