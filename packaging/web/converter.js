// Has FBX and COLLADA files converted to GLB as they arrive; see src/io/import/converter.hpp. Each gets a worker of its
// own, which fetches the converter. So a page that never sees such a file never loads it.
/* exported Converter */
'use strict';

class Converter {
  constructor() {
    /** @type {Map<string, Uint8Array | Error>} */
    this.results = new Map();
    this.waiting = 0;
    /** @type {Promise<void>} */
    this.queue = Promise.resolve();
  }

  /**
   * Files take turns, so that only one at a time has the converter's memory.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  add(path, bytes) {
    if (!/\.(fbx|dae)$/i.test(path)) return;
    ++this.waiting;
    this.queue = this.queue.then(async () => {
      this.results.set(path, await Converter.run(path, bytes));
      --this.waiting;
    });
  }

  /**
   * The time limit starts once the converter has been fetched.
   * @param {string} path
   * @param {Uint8Array} bytes
   * @returns {Promise<Uint8Array | Error>}
   */
  static run(path, bytes) {
    const seconds = Math.min(30 + 3e-6 * bytes.length, 600);
    const worker = new Worker(FILES['converter_worker.js']);
    return new Promise(resolve => {
      worker.onerror = () => resolve(new Error('the reader for this format could not be fetched. Check the connection, and open the file again'));
      worker.onmessage = ({data}) => {
        if (data !== 'started') return resolve(typeof data === 'string' ? new Error(data) : data);
        setTimeout(resolve, 1000 * seconds, new Error(`reading it is past the limit of ${Math.round(seconds)} seconds for a file of its size`));
      };
      worker.postMessage({name: `/model${path.slice(path.lastIndexOf('.'))}`, bytes, files: FILES});
    }).finally(() => worker.terminate());
  }

  /** @returns {Record<string, PageRequest>} */
  requests() {
    return {
      isConverting: () => this.waiting > 0 ? '' : null,
      converted: path => {
        const result = this.results.get(path);
        if (result instanceof Error) throw result;
        return result;
      },
    };
  }
}
