import {Call, Handle, choice, coordinates} from './runtime.js';

/**
 * @import {Exports, Point} from './runtime.js'
 * @typedef {object} Knot
 * @property {Point} position
 * @property {Point} [in] A Bezier handle is relative to its knot. One that is left out is chosen to be smooth.
 * @property {Point} [out]
 * @property {number} [roll] This is in degrees.
 * @property {number} [scale]
 *
 * @typedef {object} TrackInput The contents of a track file will do.
 * @property {readonly Knot[]} knots
 * @property {boolean} [closed]
 * @property {'minimal-twist' | 'upright'} [frames]
 *
 * @typedef {'+x' | '-x' | '+y' | '-y' | '+z' | '-z'} Axis
 * @typedef {object} BendOptions
 * @property {number} [t] The mesh's origin lands at this share of the track's length.
 * @property {Axis} [forward]
 * @property {Axis} [up]
 * @property {'none' | 'stretch' | 'tile'} [fit]
 * @property {readonly [number, number]} [offset] This moves the mesh sideways and up.
 * @property {number} [spacing] This gap is left between tiles.
 * @property {boolean} [adaptive] Edges are split only where the track bends, so the triangles change with t.
 * @property {number} [tolerance]
 * @property {ArrayLike<number>} [meshTransform]
 * @property {ArrayLike<number>} [trackTransform]
 */

const AXES = ['', '+x', '-x', '+y', '-y', '+z', '-z'];

/** A curve that has been measured. Make one with `kerf.track()`. */
export class Track extends Handle {
  #wasm;

  /**
   * @param {Exports} wasm
   * @param {TrackInput} track
   */
  constructor(wasm, {knots, closed = false, frames = 'minimal-twist'}) {
    super(Call.run(wasm, call => {
      /** @param {'position' | 'in' | 'out'} key */
      const points = key => call.input(knots.flatMap(knot => coordinates(knot[key] ?? [NaN, 0, 0], key)), 3, key);
      return call.make('kerf_prepare_track', call.struct([
        ...points('position'), ...points('in'), ...points('out'),
        ...call.input(knots.map(knot => knot.roll ?? 0), 1, 'roll'), ...call.input(knots.map(knot => knot.scale ?? 1), 1, 'scale'),
        Number(closed), choice(['minimal-twist', 'upright'], frames, 'frames'),
      ]));
    }), wasm.kerf_free_track);
    this.#wasm = wasm;
  }

  get length() {
    return this.#wasm.kerf_track_length(this.address);
  }

  /**
   * Returns the frame that bending uses at an arc length. Side, up and tangent are its x, y and z.
   * @param {number} distance
   */
  frameAt(distance) {
    const numbers = Call.run(this.#wasm, call => [...call.fill(Float64Array, 12, 'kerf_frame_at', this.address, distance)]);
    const [position, side, up, tangent] = [0, 3, 6, 9].map(first => numbers.slice(first, first + 3));
    return {position, side, up, tangent};
  }
}

/**
 * Makes a kerf_bend_options.
 * @param {Call} call
 * @param {BendOptions} options
 */
export function bendOptions(call, options) {
  const {t = 0, offset = [0, 0], spacing = 0, tolerance = 0, forward = '+z', up = '+y', fit = 'none'} = options;
  return call.struct([
    ...Array(10).fill(0), call.matrix(options.meshTransform, 'meshTransform'), call.matrix(options.trackTransform, 'trackTransform'),
    choice(AXES, forward, 'forward'), choice(AXES, up, 'up'), choice(['none', 'stretch', 'tile'], fit, 'fit'),
    Number(options.adaptive ?? false),
  ], {0: t, 2: offset[0], 4: offset[1], 6: spacing, 8: tolerance});
}
