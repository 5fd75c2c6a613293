// Runs the learner's code in a worker, which is fetched when it is first needed and can be stopped at any time.

const SECONDS = 30;

export class Python {
  /**
   * @param {Record<string, string>} files The page's built files.
   * @param {Record<string, Uint8Array>} modules The Python files that the worker needs, by their names.
   */
  constructor(files, modules) {
    this.files = files;
    this.modules = modules;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {((error: Error) => void) | null} */
    this.refuse = null;
  }

  isStarted() {
    return this.worker !== null;
  }

  async start() {
    this.worker = new Worker(this.files['python_worker.js'], {type: 'module'});
    try {
      await this.ask({folder: new URL(`${this.files.pyodide}/`, location.href).href, modules: this.modules});
    } catch (error) {
      this.stop('');
      throw error;
    }
  }

  /**
   * Calls a function of exercises/in_page.py, and returns its result.
   * @param {string} name
   * @param {...string} texts
   */
  async call(name, ...texts) {
    const timer = setTimeout(() => this.stop(`Your code ran for ${SECONDS} seconds, and was stopped. Is there a loop that never ends?`), 1000 * SECONDS);
    try {
      return JSON.parse(await this.ask({name, texts}));
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Ends the worker, and with it whatever it was asked.
   * @param {string} reason
   */
  stop(reason) {
    this.worker?.terminate();
    this.worker = null;
    this.refuse?.(new Error(reason));
  }

  /**
   * @param {object} message
   * @returns {Promise<string>}
   */
  ask(message) {
    return new Promise((resolve, reject) => {
      if (!this.worker) return reject(new Error('It was stopped.'));
      this.refuse = reject;
      this.worker.onerror = () => this.stop('Python could not be fetched. Check the connection, and press Run.');
      this.worker.onmessage = ({data}) => data.fault ? this.stop(data.fault) : resolve(data.result);
      this.worker.postMessage(message);
    });
  }
}
