import {Call, Handle, choice, coordinates} from './runtime.js';

/**
 * @import {Exports, Point} from './runtime.js'
 * @import {Shape} from './shape.js'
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
 * @property {number} [bank] The track leans into its bends, by 45 degrees where their radius is this length.
 *
 * @typedef {'+x' | '-x' | '+y' | '-y' | '+z' | '-z'} Axis
 * @typedef {object} BendOptions
 * @property {number} [t] The mesh's origin lands at this share of the track's length.
 * @property {Axis} [forward]
 * @property {Axis} [up]
 * @property {'none' | 'stretch' | 'tile'} [fit]
 * @property {readonly [number, number]} [offset] This moves the mesh sideways and up.
 * @property {number} [spacing] This gap is left between tiles. If it is negative, they overlap.
 * @property {'bent' | 'rigid' | 'upright'} [copies] Rigid copies keep their shape, and upright ones turn only about y.
 * @property {number} [count] There are this many tiles, and not as many as fit.
 * @property {Shape} [start] This piece starts the run, and keeps its length.
 * @property {Shape} [end]
 * @property {boolean} [adaptive] Edges are split only where the track bends, so the triangles change with t.
 * @property {number} [tolerance]
 * @property {ArrayLike<number>} [meshTransform]
 * @property {ArrayLike<number>} [trackTransform]
 *
 * @typedef {readonly (readonly [number, number])[]} Outline Its x is to the side of the track, and its y is up.
 * @typedef {{from?: number, to?: number, tolerance?: number}} SweepOptions
 */

const AXES = ['', '+x', '-x', '+y', '-y', '+z', '-z'];

/**
 * @param {number} number
 * @param {string} name
 */
function wholeNumber(number, name) {
  if (number >>> 0 !== number) throw new RangeError(`${name} must be a whole number, and not negative`);
  return number;
}

/** A curve that has been measured. Make one with `kerf.track()`. */
export class Track extends Handle {
  #wasm;

  /**
   * @param {Exports} wasm
   * @param {TrackInput} track
   */
  constructor(wasm, {knots, closed = false, frames = 'minimal-twist', bank = 0}) {
    super(Call.run(wasm, call => {
      /** @param {'position' | 'in' | 'out'} key */
      const points = key => call.input(knots.flatMap(knot => coordinates(knot[key] ?? [NaN, 0, 0], key)), 3, key);
      const words = [
        ...points('position'), ...points('in'), ...points('out'),
        ...call.input(knots.map(knot => knot.roll ?? 0), 1, 'roll'), ...call.input(knots.map(knot => knot.scale ?? 1), 1, 'scale'),
        Number(closed), choice(['minimal-twist', 'upright'], frames, 'frames'),
      ];
      const padded = words.length + words.length % 2;
      return call.make('kerf_prepare_track', call.struct([...words, 0, 0, 0], {[padded]: bank}));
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

  /**
   * Returns the arc length up to a knot, counted from zero.
   * @param {number} knot
   */
  distanceOfKnot(knot) {
    return Call.run(this.#wasm, call => call.fill(Float64Array, 1, 'kerf_distance_of_knot', this.address, wholeNumber(knot, 'knot'))[0]);
  }

  /**
   * Returns the arc length of the track's nearest point.
   * @param {Point} point
   */
  nearest(point) {
    return Call.run(this.#wasm, call => call.fill(Float64Array, 1, 'kerf_nearest', this.address, call.point(point, 'point'))[0]);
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
    Number(options.adaptive ?? false), choice(['bent', 'rigid', 'upright'], options.copies ?? 'bent', 'copies'),
    wholeNumber(options.count ?? 0, 'count'), options.start?.address ?? 0, options.end?.address ?? 0,
  ], {0: t, 2: offset[0], 4: offset[1], 6: spacing, 8: tolerance});
}

/**
 * Makes a kerf_profile.
 * @param {Call} call
 * @param {readonly Outline[]} outlines
 * @param {SweepOptions} options
 */
export function profileOf(call, outlines, {from = 0, to = 1, tolerance = 0}) {
  if (!(from < to)) throw new RangeError('from must be before to');
  const points = call.input(outlines.flat(2), 2, 'outlines');
  return call.struct([...Array(6).fill(0), ...points, ...call.input(outlines.map(outline => outline.length), 1, 'outlines')],
    {0: from, 2: to, 4: tolerance});
}
