import {Call, Handle, KerfError, choice, coordinates} from './runtime.js';
import {bendOptions} from './track.js';

/**
 * @import {ArrayType, Exports, Numbers, Point} from './runtime.js'
 * @import {BendOptions, Track} from './track.js'
 * @typedef {'linear' | 'direction' | 'tangent' | 'joints'} ChannelKind
 *
 * @typedef {object} Layout This says what a shape's vertices hold, and passes from a shape to its pieces.
 * @property {{name: string, width: number, kind: ChannelKind}[]} channels
 * @property {boolean} hasColors
 * @property {boolean} hasDoubles
 *
 * @typedef {object} Geometry These arrays are copies, and stay valid when the shape is disposed.
 * @property {Float32Array | Float64Array} positions These are doubles if you gave a Float64Array, or far coordinates.
 * @property {Float32Array} normals
 * @property {Float32Array} uvs
 * @property {Float32Array} [colors]
 * @property {Uint32Array} indices
 * @property {Uint16Array} materials There is one for each triangle.
 * @property {Record<string, {values: Float32Array, width: number, kind: ChannelKind, weights?: Float32Array}>} channels
 *
 * @typedef {object} CapOptions
 * @property {number} [capMaterial] The default is 65535.
 * @property {number} [uvLength] One unit of a cap's UVs covers this length. The default is the model's diagonal.
 * @property {Numbers} [partMaterials] This has a material for the caps of each part.
 *
 * @typedef {object} CutOptions
 * @property {'both' | 'above' | 'below'} [keep]
 * @property {Point} [nearestTo] Only the region that holds this point, or is nearest to it, is cut.
 * @property {readonly Point[]} [blade] Only the regions that this polygon touches are cut.
 * @property {Numbers} [limb] Only the regions that are skinned to these joints are cut.
 *
 * @typedef {object} Stroke Give one of `along` and `eye`.
 * @property {readonly Point[]} points
 * @property {Point} [along] The line is swept both ways along this direction.
 * @property {Point} [eye] The line is swept along the rays from this point.
 * @property {boolean} [closed]
 * @property {number} [width] A strip this wide is removed.
 *
 * @typedef {object} CutResult
 * @property {'cut' | 'missed' | 'too thin'} outcome Unless this is 'cut', there are no pieces and the shape stays whole.
 * @property {'above' | 'below' | undefined} side If there was no cut, the shape lies on this side.
 * @property {Shape[]} pieces
 * @property {{points: Float64Array, isHole: boolean}[]} outlines
 */

const [POSITIONS, NORMALS, UVS, COLORS, TRIANGLES, MATERIALS, CUT_NUMBERS, PARTS, SOURCE_TRIANGLES] = Array(9).keys();
const OUTCOMES = /** @type {const} */ (['cut', 'missed', 'too thin']);
const SIDES = /** @type {const} */ ([undefined, 'above', 'below']);

/**
 * @param {Call} call
 * @param {readonly Point[]} points
 * @param {string} name
 */
const pointsInput = (call, points, name) => call.input(points.flatMap(point => coordinates(point, name)), 3, name);

/**
 * @param {Call} call
 * @param {CapOptions} options
 */
function capOptions(call, {capMaterial = 0xFFFF, uvLength = 0, partMaterials}) {
  if (capMaterial !== (capMaterial & 0xFFFF)) throw new KerfError('capMaterial must be a whole number from 0 to 65535');
  return call.struct([capMaterial, 0, 0, 0, ...call.input(partMaterials, 1, 'partMaterials')], {2: uvLength});
}

/**
 * Makes a kerf_stroke.
 * @param {Call} call
 * @param {Stroke} stroke
 */
export function strokeStruct(call, {points, along, eye, closed = false, width = 0}) {
  const words = [...pointsInput(call, points, 'points'), call.point(along, 'along'), call.point(eye, 'eye'), Number(closed)];
  return call.struct([...words, 0, 0, 0], {8: width});
}

/** A repaired mesh that can be cut. It never changes: each operation gives new shapes. */
export class Shape extends Handle {
  #wasm;
  #layout;
  /** @type {'above' | 'below' | undefined} A piece lies on this side of its cut. The outside of a tool is above. */
  side;
  /** @type {number | undefined} A piece from shatter() belongs to the site with this index. */
  site;

  /**
   * Make a shape with `kerf.prepare()`, and not with this.
   * @param {Exports} wasm
   * @param {number} address
   * @param {Layout} layout
   */
  constructor(wasm, address, layout) {
    super(address, wasm.kerf_free_shape);
    this.#wasm = wasm;
    this.#layout = layout;
  }

  get triangleCount() {
    return this.#wasm.kerf_triangle_count(this.address);
  }

  get volume() {
    return this.mass().volume;
  }

  /** This lists what prepare() has changed. */
  get repairs() {
    return this.#run(call => call.text(this.#wasm.kerf_repairs(this.address)).split('\n').filter(Boolean));
  }

  /** Returns the values for a density of one. `moments` are about the principal `axes`, and `inertia` is the tensor. */
  mass() {
    const numbers = this.#run(call => [...call.fill(Float64Array, 26, 'kerf_measure', this.address)]);
    const three = (/** @type {number} */ first) => numbers.slice(first, first + 3);
    const [volume, area] = numbers;
    return {volume, area, centre: three(2), axes: [5, 8, 11].map(three), moments: three(14), inertia: [17, 20, 23].map(three)};
  }

  /** @returns {Geometry} */
  geometry() {
    const count = this.#wasm.kerf_vertex_count(this.address);
    const isFar = this.#run(call => call.fill(Float64Array, 6, 'kerf_get_info', this.address)).subarray(0, 3).some(Boolean);
    return {
      positions: this.#read(POSITIONS, this.#layout.hasDoubles || isFar ? Float64Array : Float32Array, count, 3),
      normals: this.#read(NORMALS, Float32Array, count, 3),
      uvs: this.#read(UVS, Float32Array, count, 2),
      ...this.#layout.hasColors && {colors: this.#read(COLORS, Float32Array, count, 4)},
      indices: this.#read(TRIANGLES, Uint32Array, this.triangleCount, 3),
      materials: this.#read(MATERIALS, Uint16Array, this.triangleCount, 1),
      channels: Object.fromEntries(this.#layout.channels.map(({name, width, kind}, index) => this.#run(call => {
        const values = call.output(Float32Array, count, width);
        const weights = kind === 'joints' ? call.output(Float32Array, count, 4) : undefined;
        call.invoke('kerf_read_channel', this.address, index, values.address, weights?.address ?? 0);
        return [name, {values: values.read(), width, kind, weights: weights?.read()}];
      }))),
    };
  }

  /** Returns the indices of the triangles of each material, lowest material first. */
  submeshes() {
    return this.#run(call => call.take(call.make('kerf_submeshes', this.address), result =>
      Array.from({length: this.#wasm.kerf_submesh_count(result)}, (_, index) => {
        const [triangles, count, material] = call.fill(Uint32Array, 3, 'kerf_get_submesh', result, index);
        return {material: material & 0xFFFF, indices: call.read(Uint32Array, triangles, 3 * count)};
      })));
  }

  /** Returns for each triangle the one of your mesh that it came from, or -1 if a cut or the repair made it. */
  sourceTriangles() {
    return this.#read(SOURCE_TRIANGLES, Int32Array, this.triangleCount, 1);
  }

  /** Returns for each triangle 0 on the model's surface, 1 on the first cut's caps, and so on. */
  cutNumbers() {
    return this.#read(CUT_NUMBERS, Uint32Array, this.triangleCount, 1);
  }

  /** Returns for each triangle the part of the uncut model that it belongs to. */
  parts() {
    return this.#read(PARTS, Uint32Array, this.triangleCount, 1);
  }

  /** Covers the shape with convex hulls. An option that is left out has the default of kerf/convex.hpp. */
  hulls({maxError = 0, maxParts = 0, maxPoints = 0} = {}) {
    return this.#run(call => {
      const options = call.struct([0, 0, maxParts, maxPoints], {0: maxError});
      return call.take(call.make('kerf_convex_parts', this.address, options), result =>
        Array.from({length: this.#wasm.kerf_hull_count(result)}, (_, index) => {
          const [points, pointCount, triangles, count] = call.fill(Uint32Array, 6, 'kerf_get_hull', result, index);
          return {points: call.read(Float64Array, points, 3 * pointCount), indices: call.read(Uint32Array, triangles, 3 * count)};
        }));
    });
  }

  /**
   * Cuts by the plane of the points p where dot(normal, p) = distance.
   * @param {{normal: Point, distance: number}} plane
   * @param {CutOptions & CapOptions} [options]
   */
  cut({normal, distance}, options = {}) {
    const {keep = 'both', nearestTo, blade = [], limb} = options;
    return this.#divide('kerf_cut', call => [
      call.copy(new Float64Array([...coordinates(normal, 'normal'), distance])),
      call.struct([capOptions(call, options), choice(['both', 'above', 'below'], keep, 'keep'), call.point(nearestTo, 'nearestTo'),
                   ...pointsInput(call, blade, 'blade'), ...call.input(limb, 1, 'limb')]),
    ]);
  }

  /**
   * Cuts along a drawn line. Pieces on its left are above.
   * @param {Stroke} stroke
   * @param {CapOptions} [options]
   */
  carve(stroke, options = {}) {
    return this.#divide('kerf_carve', call => [strokeStruct(call, stroke), capOptions(call, options)]);
  }

  /**
   * Cuts by another shape. Keeping the outside subtracts the tool, and keeping the inside intersects with it.
   * @param {Shape} tool
   * @param {{keep?: 'both' | 'outside' | 'inside', toolToModel?: ArrayLike<number>} & CapOptions} [options]
   */
  split(tool, options = {}) {
    if (!(tool instanceof Shape)) throw new KerfError('the tool must be a Shape');
    return this.#divide('kerf_split', call => [
      tool.address, call.matrix(options.toolToModel, 'toolToModel'),
      choice(['both', 'outside', 'inside'], options.keep ?? 'both', 'keep'), capOptions(call, options),
    ]);
  }

  /**
   * Breaks the shape into the Voronoi cells of `sites`, or of `count` random sites that crowd round `impact`.
   * @param {{sites?: readonly Point[], count?: number, seed?: number, impact?: Point} & CapOptions} [options]
   */
  shatter(options = {}) {
    const {sites, count = 12, seed = 1, impact} = options;
    if (!Number.isInteger(count) || count < 1 || !Number.isInteger(seed)) throw new KerfError('count and seed must be whole numbers, and count above zero');
    return this.#divide('kerf_shatter', call => {
      if (sites) return [call.struct(pointsInput(call, sites, 'sites')), capOptions(call, options)];
      // A kerf_output is laid out as a kerf_input is.
      const {address} = call.output(Float64Array, count, 3);
      call.invoke('kerf_random_sites', this.address, BigInt(seed), call.point(impact, 'impact'), address);
      return [address, capOptions(call, options)];
    });
  }

  /** Makes one solid, without inner faces, of the parts that overlap. */
  unite() {
    return this.#derive('kerf_unite');
  }

  /**
   * Skins the shape by its joints. Cut the result, and unpose() each piece to go on animating it.
   * @param {Numbers} matrices There are sixteen numbers for each joint, which include its inverse bind matrix.
   */
  pose(matrices) {
    return this.#derive('kerf_pose', call => [call.struct(call.input(matrices, 16, 'matrices'))]);
  }

  /** @param {Numbers} matrices These are the ones that pose() was given. */
  unpose(matrices) {
    return this.#derive('kerf_unpose', call => [call.struct(call.input(matrices, 16, 'matrices'))]);
  }

  /**
   * Bends the shape along a track. The result can be drawn at once, and cut after repair().
   * @param {Track} track
   * @param {BendOptions} [options]
   * @returns {{shape: Shape, tooTight: boolean}} If it is too tight, the mesh folds over somewhere.
   */
  bend(track, options = {}) {
    return this.#run(call => {
      const out = call.allocate(8);
      call.invoke('kerf_bend', this.address, track.address, bendOptions(call, options), out, out + 4);
      const [address, tooTight] = call.read(Uint32Array, out, 2);
      return {shape: new Shape(this.#wasm, address, this.#layout), tooTight: tooTight !== 0};
    });
  }

  /** Makes a bent shape ready to be cut. */
  repair() {
    return this.#derive('kerf_repair');
  }

  /**
   * @template T
   * @param {(call: Call) => T} work
   */
  #run(work) {
    return Call.run(this.#wasm, work);
  }

  /**
   * @template {ArrayType} T
   * @param {number} attribute
   * @param {T} type
   * @param {number} count
   * @param {number} width
   */
  #read(attribute, type, count, width) {
    return this.#run(call => {
      const output = call.output(type, count, width);
      call.invoke('kerf_read', this.address, attribute, output.address);
      return output.read();
    });
  }

  /**
   * @param {string} name
   * @param {(call: Call) => number[]} [values]
   */
  #derive(name, values = () => []) {
    return new Shape(this.#wasm, this.#run(call => call.make(name, this.address, ...values(call))), this.#layout);
  }

  /**
   * @param {string} name
   * @param {(call: Call) => number[]} values
   * @returns {CutResult}
   */
  #divide(name, values) {
    const wasm = this.#wasm;
    return this.#run(call => call.take(call.make(name, this.address, ...values(call)), result => ({
      outcome: OUTCOMES[wasm.kerf_result_outcome(result)],
      side: SIDES[wasm.kerf_result_side(result)],
      pieces: Array.from({length: wasm.kerf_piece_count(result)}, (_, index) => {
        const [address, side, site] = call.fill(Uint32Array, 3, 'kerf_get_piece', result, index);
        const piece = new Shape(wasm, call.make('kerf_copy_shape', address), this.#layout);
        return Object.assign(piece, name === 'kerf_shatter' ? {site} : {side: SIDES[side]});
      }),
      outlines: Array.from({length: wasm.kerf_outline_count(result)}, (_, index) => {
        const [, count, isHole, points] = call.fill(Uint32Array, 4, 'kerf_get_outline', result, index);
        return {points: call.read(Float64Array, points, 3 * count), isHole: isHole !== 0};
      }),
    })));
  }
}
