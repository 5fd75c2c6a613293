/// <reference lib="esnext.disposable" preserve="true" />
import {Call, KerfError, choice, instantiate} from './runtime.js';
import {Shape, strokeStruct} from './shape.js';
import {Track, profileOf} from './track.js';
import {GZIPPED_WASM} from './wasm.js';
import {repairInWorker} from './worker.js';

export {KerfError, Shape, Track};

/**
 * @typedef {import('./runtime.js').Numbers} Numbers
 * @typedef {import('./runtime.js').Point} Point
 * @typedef {import('./shape.js').CutResult} CutResult
 * @typedef {import('./shape.js').Geometry} Geometry
 * @typedef {import('./shape.js').Stroke} Stroke
 * @typedef {import('./track.js').BendOptions} BendOptions
 * @typedef {import('./track.js').TrackInput} TrackInput
 *
 * @typedef {object} Channel Your own data for each vertex, which is blended across a cut.
 * @property {Numbers} values
 * @property {number} width
 * @property {import('./shape.js').ChannelKind} [kind]
 * @property {Numbers} [weights] Joints have four for each vertex.
 *
 * @typedef {object} MeshInput
 * @property {Numbers} positions
 * @property {Numbers | null} [indices] Without these, every three vertices are a triangle.
 * @property {Numbers} [normals]
 * @property {Numbers} [uvs]
 * @property {Numbers} [colors] A vertex has sRGB and alpha, each from 0 to 1.
 * @property {Numbers} [materials] A triangle has a number from 0 to 65535.
 * @property {Numbers} [translucentMaterials] Where two faces coincide, one of these materials is kept.
 * @property {Record<string, Channel>} [channels]
 *
 * @typedef {object} PrepareOptions
 * @property {boolean} [fillHoles] This and the next two are true by default.
 * @property {boolean} [turnFaces]
 * @property {boolean} [makeUvs]
 * @property {boolean} [clockwise] Your triangles are wound clockwise, and those of the pieces will be too.
 * @property {boolean} [mergeFlatFaces] Pieces have fewer triangles, but one may span several of yours.
 */

const KINDS = ['linear', 'direction', 'tangent', 'joints'];

/**
 * Makes a kerf_mesh.
 * @param {Call} call
 * @param {MeshInput} mesh
 */
function meshStruct(call, mesh) {
  if (!mesh?.positions) throw new KerfError('the mesh has no positions');
  const channels = Object.entries(mesh.channels ?? {}).map(([name, {values, width, kind = 'linear', weights}]) => [
    call.copy(new TextEncoder().encode(`${name}\0`)), choice(KINDS, kind, `the kind of ${name}`), width,
    ...call.input(values, width, name), ...call.input(weights, 4, `the weights of ${name}`),
  ]);
  return call.struct([
    ...call.input(mesh.positions, 3, 'positions'), ...call.input(mesh.normals, 3, 'normals'), ...call.input(mesh.uvs, 2, 'uvs'),
    ...call.input(mesh.colors, 4, 'colors'), ...call.input(mesh.indices, 3, 'indices'), ...call.input(mesh.materials, 1, 'materials'),
    call.struct(channels.flat()), channels.length, ...call.input(mesh.translucentMaterials, 1, 'translucentMaterials'),
  ]);
}

/** @param {PrepareOptions} options */
function flagsOf({fillHoles = true, turnFaces = true, makeUvs = true, clockwise = false, mergeFlatFaces = false}) {
  return [!fillHoles, !turnFaces, !makeUvs, clockwise, mergeFlatFaces].reduce((flags, isSet, bit) => flags | Number(isSet) << bit, 0);
}

/** @param {Partial<MeshInput>} mesh */
function layoutOf({channels = {}, colors, positions}) {
  return {
    channels: Object.entries(channels).map(([name, {width, kind = 'linear'}]) => ({name, width, kind})),
    hasColors: Boolean(colors),
    hasDoubles: positions instanceof Float64Array,
  };
}

/** The library, which load() gives. */
export class Kerf {
  #module;
  #wasm;

  /**
   * @param {WebAssembly.Module} module
   * @param {import('./runtime.js').Exports} wasm
   */
  constructor(module, wasm) {
    this.#module = module;
    this.#wasm = wasm;
  }

  get version() {
    return new Call(this.#wasm).text(this.#wasm.kerf_version());
  }

  /** The WebAssembly memory has this many bytes. It never shrinks, but what is disposed is used again. */
  get memorySize() {
    return this.#wasm.memory.buffer.byteLength;
  }

  /**
   * Repairs a mesh once, so that it and its pieces can be cut any number of times.
   * @param {MeshInput} mesh
   * @param {PrepareOptions} [options]
   */
  prepare(mesh, options = {}) {
    return this.#make('kerf_prepare', call => [meshStruct(call, mesh), flagsOf(options)], mesh);
  }

  /**
   * Does the same as prepare(), and leaves this thread free meanwhile.
   * @param {MeshInput} mesh
   * @param {PrepareOptions} [options]
   */
  async prepareInWorker(mesh, options = {}) {
    const wasm = this.#wasm;
    const copy = this.#make('kerf_copy_mesh', call => [meshStruct(call, mesh), flagsOf(options)]);
    let saved;
    try {
      saved = Call.run(wasm, call => call.take(call.make('kerf_save', copy.address), result =>
        call.read(Uint8Array, wasm.kerf_result_bytes(result), wasm.kerf_result_size(result))));
    } finally {
      copy.dispose();
    }
    const repaired = await repairInWorker(this.#module, saved);
    return this.#make('kerf_load', call => [call.copy(repaired), repaired.length], mesh);
  }

  /** @param {TrackInput} track */
  track(track) {
    return new Track(this.#wasm, track);
  }

  /**
   * Sweeps closed outlines along a track into a solid. One that lies inside another is a hole.
   * @param {readonly import('./track.js').Outline[]} outlines
   * @param {Track} track
   * @param {import('./track.js').SweepOptions} [options] `from` and `to` are shares of the track's length.
   */
  sweep(outlines, track, options = {}) {
    return Call.run(this.#wasm, call => {
      const out = call.allocate(8);
      call.invoke('kerf_sweep', profileOf(call, outlines, options), track.address, out, out + 4);
      const [address, tooTight] = call.read(Uint32Array, out, 2);
      return {shape: new Shape(this.#wasm, address, layoutOf({})), tooTight: tooTight !== 0};
    });
  }

  /**
   * This and the next three make tools for `shape.split()`.
   * @param {Point} centre
   * @param {number} radius
   */
  ball(centre, radius, segments = 25) {
    return this.#make('kerf_ball_tool', call => [call.point(centre, 'centre'), radius, segments]);
  }

  /**
   * @param {Point} low
   * @param {Point} high
   */
  box(low, high) {
    return this.#make('kerf_box_tool', call => [call.point(low, 'low'), call.point(high, 'high')]);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {number} radius
   */
  cylinder(from, to, radius, segments = 25) {
    return this.#make('kerf_cylinder_tool', call => [call.point(from, 'from'), call.point(to, 'to'), radius, segments]);
  }

  /**
   * @param {Stroke} stroke
   * @param {number} depth
   */
  strokeTool(stroke, depth) {
    return this.#make('kerf_stroke_tool', call => [strokeStruct(call, stroke), depth]);
  }

  /**
   * @param {string} name
   * @param {(call: Call) => number[]} values
   * @param {Partial<MeshInput>} [mesh]
   */
  #make(name, values, mesh = {}) {
    return new Shape(this.#wasm, Call.run(this.#wasm, call => call.make(name, ...values(call))), layoutOf(mesh));
  }
}

async function start() {
  const gzipped = new Blob([Uint8Array.from(atob(GZIPPED_WASM), letter => letter.charCodeAt(0))]);
  const module = await WebAssembly.compile(await new Response(gzipped.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
  return new Kerf(module, await instantiate(module));
}

/** @type {Promise<Kerf> | undefined} */
let library;

/** Starts the library. Every call gives the same one, so that any shape can cut any other. */
export function load() {
  return library ??= start();
}
