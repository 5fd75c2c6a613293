// Repairs a shape on another thread. The worker is made from text, so no bundler has to find a file for it.
import {KerfError, instantiate} from './runtime.js';

/**
 * The worker gets this function as text, so it uses no other name of this file.
 * @param {import('./runtime.js').Exports} wasm
 * @param {Uint8Array} bytes
 * @returns {Uint8Array | string} This is the saved shape, or the reason why there is none.
 */
function repairSaved(wasm, bytes) {
  const out = wasm.malloc(4), error = wasm.malloc(256), input = wasm.malloc(bytes.length);
  if (input === 0) return 'there is not enough memory';
  const memory = (/** @type {number} */ address) => new Uint8Array(wasm.memory.buffer, address);
  const made = () => new Uint32Array(wasm.memory.buffer, out, 1)[0];
  memory(input).set(bytes);
  if (wasm.kerf_load(input, bytes.length, out, error) || wasm.kerf_repair(made(), out, error) || wasm.kerf_save(made(), out, error)) {
    return new TextDecoder().decode(memory(error).subarray(0, memory(error).indexOf(0)));
  }
  return memory(wasm.kerf_result_bytes(made())).slice(0, wasm.kerf_result_size(made()));
}

const ANSWER = `async ({module, bytes}) => (${repairSaved})(await (${instantiate})(module), bytes)`;

/**
 * @param {unknown} job
 * @returns {Promise<Uint8Array | string>}
 */
async function askWebWorker(job) {
  const source = `onmessage = ({data}) => (${ANSWER})(data).catch(String).then(answer => postMessage(answer))`;
  const address = URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
  const worker = new Worker(address);
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = event => resolve(event.data);
      worker.onerror = () => reject(new KerfError('the worker did not start; the page must allow workers from blob: addresses'));
      worker.postMessage(job);
    });
  } finally {
    worker.terminate();
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {unknown} job
 * @returns {Promise<Uint8Array | string>}
 */
async function askNodeWorker(job) {
  // The name is no literal, so that a bundler for browsers leaves it alone.
  const name = 'node:worker_threads';
  const threads = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  const source = `import('${name}').then(async threads => threads.parentPort.postMessage(await (${ANSWER})(threads.workerData)))`;
  return new Promise((resolve, reject) =>
    new threads.Worker(source, {eval: true, workerData: job}).once('message', resolve).once('error', reject));
}

/**
 * Each job has a worker of its own, so that its memory is given back afterwards.
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} bytes
 */
export async function repairInWorker(module, bytes) {
  const answer = await (typeof Worker === 'function' ? askWebWorker : askNodeWorker)({module, bytes});
  if (typeof answer === 'string') throw new KerfError(answer);
  return answer;
}
