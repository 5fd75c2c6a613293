// Calls the C interface of kerf/kerf.h, which is compiled to WebAssembly.

/**
 * @typedef {Float32Array | Float64Array | Int8Array | Int16Array | Int32Array | Uint8Array | Uint16Array | Uint32Array
 *     | BigInt64Array | BigUint64Array} TypedArray
 * @typedef {TypedArray | readonly number[]} Numbers
 * @typedef {readonly number[] | Float32Array | Float64Array | {x: number, y: number, z: number}} Point
 * @typedef {Record<string, (...values: (number | bigint)[]) => number> & {memory: WebAssembly.Memory}} Exports
 * @typedef {Float32ArrayConstructor | Float64ArrayConstructor | Uint8ArrayConstructor | Uint16ArrayConstructor
 *     | Uint32ArrayConstructor | Int32ArrayConstructor} ArrayType
 */

/** Kerf throws this for bad input. The message names the cause. */
export class KerfError extends Error {
  name = 'KerfError';
}

/** @type {Record<string, number>} These are the values of kerf_type. */
const TYPES = {
  Float32Array: 0, Float64Array: 1, Uint8Array: 2, Uint16Array: 3, Uint32Array: 4, Int8Array: 7, Int16Array: 8,
  Int32Array: 9, BigInt64Array: 10, BigUint64Array: 11,
};
const MESSAGE_SIZE = 256;

/**
 * A worker gets this function as text, so it uses no other name of this file.
 * @param {WebAssembly.Module} module
 * @returns {Promise<Exports>}
 */
export async function instantiate(module) {
  /** @type {Record<string, Record<string, () => number>>} */
  const imports = {};
  // The C++ library asks for a few system calls that Kerf never needs, and 52 tells it that there are none.
  for (const entry of WebAssembly.Module.imports(module)) (imports[entry.module] ??= {})[entry.name] = () => 52;
  const exports = /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  exports._initialize();
  return exports;
}

/**
 * Returns the value of a C enumeration, whose names are listed in order.
 * @param {readonly string[]} names
 * @param {string} chosen
 * @param {string} name
 */
export function choice(names, chosen, name) {
  if (!names.includes(chosen)) throw new KerfError(`${name} must be one of: ${names.filter(Boolean).join(', ')}`);
  return names.indexOf(chosen);
}

/**
 * @param {Point} point
 * @param {string} name
 */
export function coordinates(point, name) {
  const numbers = typeof point !== 'object' || point === null ? [] : 'x' in point ? [point.x, point.y, point.z] : [...point];
  if (numbers.length !== 3) throw new KerfError(`${name} needs three coordinates`);
  return numbers;
}

/** The memory for the arguments and results of one operation. Methods that allocate return an address. */
export class Call {
  /** @type {number[]} */
  #blocks = [];

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.wasm = wasm;
  }

  /**
   * Runs `work`, and then frees what it has allocated.
   * @template T
   * @param {Exports} wasm
   * @param {(call: Call) => T} work
   */
  static run(wasm, work) {
    const call = new Call(wasm);
    try {
      return work(call);
    } finally {
      for (const block of call.#blocks) wasm.free(block);
    }
  }

  /** @param {number} size */
  allocate(size) {
    const address = size < 2 ** 31 ? this.wasm.malloc(size || 1) : 0;
    if (address === 0) throw new KerfError('there is not enough memory');
    this.#blocks.push(address);
    return address;
  }

  /** @param {TypedArray} array */
  copy(array) {
    const address = this.allocate(array.byteLength);
    new Uint8Array(this.wasm.memory.buffer).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  /**
   * @param {Point | undefined} point If this is left out, the address is null.
   * @param {string} name
   */
  point(point, name) {
    return point === undefined ? 0 : this.copy(new Float64Array(coordinates(point, name)));
  }

  /**
   * @param {ArrayLike<number> | undefined} matrix If this is left out, the address is null.
   * @param {string} name
   */
  matrix(matrix, name) {
    if (matrix && matrix.length !== 16) throw new KerfError(`${name} needs sixteen numbers`);
    return matrix ? this.copy(Float64Array.from(matrix)) : 0;
  }

  /**
   * Lays out a C struct.
   * @param {number[]} words Each field but a double is one word, and padding is a word of zero.
   * @param {Record<number, number>} [doubles] Each of these replaces the two words that start at its index.
   */
  struct(words, doubles = {}) {
    const fields = new Uint32Array(words);
    for (const [index, value] of Object.entries(doubles)) new DataView(fields.buffer).setFloat64(4 * Number(index), value, true);
    return this.copy(fields);
  }

  /**
   * Returns the four words of a kerf_input.
   * @param {Numbers | null | undefined} numbers
   * @param {number} width
   * @param {string} name
   */
  input(numbers, width, name) {
    if (numbers === undefined || numbers === null) return [0, 0, 0, 0];
    const array = Array.isArray(numbers) ? new Float64Array(numbers) : /** @type {TypedArray} */ (numbers);
    const type = TYPES[array[Symbol.toStringTag]];
    if (type === undefined) throw new KerfError(`${name} must be a typed array, or an array of numbers`);
    if (array.length % width !== 0) throw new KerfError(`${name} has ${array.length} numbers, which is no multiple of ${width}`);
    return [this.copy(array), array.length / width, 0, type];
  }

  /**
   * Makes a kerf_output, and a function that copies out what Kerf has written to it.
   * @template {ArrayType} T
   * @param {T} type
   * @param {number} count
   * @param {number} width
   */
  output(type, count, width) {
    const data = this.allocate(count * width * type.BYTES_PER_ELEMENT);
    return {
      address: this.struct([data, count, 0, TYPES[type.name]]),
      read: (items = count) => this.read(type, data, items * width),
    };
  }

  /**
   * Returns a copy, because a view would be lost when the memory grows.
   * @template {ArrayType} T
   * @param {T} type
   * @param {number} address
   * @param {number} length
   * @returns {T['prototype']}
   */
  read(type, address, length) {
    return new type(this.wasm.memory.buffer.slice(address, address + length * type.BYTES_PER_ELEMENT));
  }

  /** @param {number} address */
  text(address) {
    const bytes = new Uint8Array(this.wasm.memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /**
   * Calls a function whose last parameter is a kerf_error, and throws if it fails.
   * @param {string} name
   * @param {(number | bigint)[]} values
   */
  invoke(name, ...values) {
    const error = this.allocate(MESSAGE_SIZE);
    if (this.wasm[name](...values, error) !== 0) throw new KerfError(this.text(error));
  }

  /**
   * Calls a function that fills a struct of `length` numbers, and returns those.
   * @template {ArrayType} T
   * @param {T} type
   * @param {number} length
   * @param {string} name
   * @param {number[]} values
   */
  fill(type, length, name, ...values) {
    const address = this.allocate(length * type.BYTES_PER_ELEMENT);
    this.invoke(name, ...values, address);
    return this.read(type, address, length);
  }

  /**
   * Calls a function that makes an object, and returns the object's address.
   * @param {string} name
   * @param {number[]} values
   */
  make(name, ...values) {
    return this.fill(Uint32Array, 1, name, ...values)[0];
  }

  /**
   * Gives what `read` takes from a kerf_result, and frees that.
   * @template T
   * @param {number} result
   * @param {(result: number) => T} read
   */
  take(result, read) {
    try {
      return read(result);
    } finally {
      this.wasm.kerf_free_result(result);
    }
  }
}

/** Where an engine has no Symbol.dispose, compilers of `using` look for this symbol. */
const DISPOSE = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/** Lets `using` call dispose(). */
export class Resource {
  dispose() {}

  [Symbol.dispose]() {
    this.dispose();
  }
}
Object.assign(Resource.prototype, {[DISPOSE]: Resource.prototype[Symbol.dispose]});

const collector = new FinalizationRegistry((/** @type {() => void} */ free) => free());

/** Owns an object in the WebAssembly memory. If dispose() is never called, the garbage collector frees it. */
export class Handle extends Resource {
  #address;
  #free;

  /**
   * @param {number} address
   * @param {(address: number) => void} free
   */
  constructor(address, free) {
    super();
    this.#address = address;
    this.#free = free;
    collector.register(this, free.bind(null, address), this);
  }

  get isDisposed() {
    return this.#address === 0;
  }

  /** This is for Kerf's own use. */
  get address() {
    if (this.isDisposed) throw new KerfError('this object has been disposed');
    return this.#address;
  }

  /** Frees the memory at once. A second call does nothing. */
  dispose() {
    collector.unregister(this);
    this.#free(this.#address);
    this.#address = 0;
  }
}
