import {Matrix4, Mesh} from 'three';
import {load} from '../index.js';
import {Resource} from '../runtime.js';
import {gather, meshesOf} from './gather.js';
import {geometryOf} from './geometry.js';

/**
 * @import {Material, Object3D} from 'three'
 * @import {BendOptions, Shape, Track, TrackInput} from '../index.js'
 */

/** A copy of an Object3D that is bent along a track. Setting `t` moves it. To cut it, pass `object` to Sliceable.from(). */
export class Bendable extends Resource {
  #shape;
  #track;
  #options;
  /** Somewhere the mesh is wider than the bend's radius, and folds over. */
  tooTight = false;

  /**
   * Use `Bendable.from()`, and not this.
   * @param {Shape} shape
   * @param {Material[]} materials
   * @param {Track} track
   * @param {BendOptions} options
   */
  constructor(shape, materials, track, options) {
    super();
    this.#shape = shape;
    this.#track = track;
    this.#options = options;
    this.object = new Mesh(undefined, materials);
    this.t = options.t ?? 0;
  }

  /**
   * The object's rotation and scale in the world count, and its position does not.
   * @param {Object3D} object
   * @param {TrackInput} track
   * @param {BendOptions} [options]
   */
  static async from(object, track, options = {}) {
    object.updateWorldMatrix(true, true);
    const {mesh, materials} = gather(meshesOf(object), new Matrix4().copyPosition(object.matrixWorld).invert());
    const kerf = await load();
    return new Bendable(kerf.prepare(mesh, {fillHoles: false, turnFaces: false}), materials, kerf.track(track), options);
  }

  /** The object's origin lies at this share of the track's length. */
  get t() {
    return this.#options.t ?? 0;
  }

  set t(t) {
    const options = {...this.#options, t}, {shape, tooTight} = this.#shape.bend(this.#track, options);
    try {
      this.object.geometry.dispose();
      this.object.geometry = geometryOf(shape, false);
    } finally {
      shape.dispose();
    }
    this.#options = options;
    this.tooTight = tooTight;
  }

  /** This is the measured track, for its length and its frames. */
  get track() {
    return this.#track;
  }

  dispose() {
    this.#shape.dispose();
    this.#track.dispose();
    this.object.geometry.dispose();
  }
}
