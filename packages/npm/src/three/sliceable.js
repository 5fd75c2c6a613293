import {Matrix4, Mesh, MeshStandardMaterial, Quaternion, Vector3} from 'three';
import {load} from '../index.js';
import {KerfError, Resource} from '../runtime.js';
import {arrangementOf, gather, isSkinned, meshesOf} from './gather.js';
import {geometryOf} from './geometry.js';
import {Rig} from './rig.js';

/**
 * @import {Material, Object3D, Plane, Sphere} from 'three'
 * @import {CutResult, Kerf, PrepareOptions, Shape} from '../index.js'
 *
 * @typedef {object} Model A body shares this with its pieces.
 * @property {Kerf} kerf
 * @property {Material[]} materials The last one is for the caps.
 * @property {{castShadow: boolean, receiveShadow: boolean}} shadows
 * @property {Rig} [rig]
 *
 * @typedef {{inside?: Material, worker?: boolean} & Omit<PrepareOptions, 'clockwise'>} FromOptions
 *     Caps get the material `inside`. With `worker`, the repair runs on another thread.
 * @typedef {{animate?: boolean}} PieceOptions With `animate: false`, skinned pieces stay in the pose of the cut.
 * @typedef {Sliceable[] & {outcome: CutResult['outcome']}} Pieces Unless the outcome is 'cut', the body stays whole.
 */

/**
 * Returns the position and rotation of a matrix, without its scale.
 * @param {Matrix4} matrix
 */
function rigidPart(matrix) {
  const position = new Vector3(), rotation = new Quaternion();
  matrix.decompose(position, rotation, new Vector3());
  return new Matrix4().compose(position, rotation.normalize(), new Vector3(1, 1, 1));
}

/**
 * Reads an object as it is now.
 * @param {Object3D} object
 * @param {Material} inside
 */
function read(object, inside) {
  object.updateWorldMatrix(true, true);
  if (object.matrixWorld.determinant() === 0) throw new KerfError('the object has a scale of zero');
  // The object's scale goes into the vertices, because physics engines have no scaled bodies.
  const modelToWorld = rigidPart(object.matrixWorld), modelToObject = object.matrixWorld.clone().invert().multiply(modelToWorld);
  const meshes = meshesOf(object), rig = meshes.some(isSkinned) ? new Rig(object, modelToObject) : undefined;
  const {mesh, materials} = gather(meshes, modelToWorld.invert(), rig);
  const shadows = {castShadow: meshes.some(part => part.castShadow), receiveShadow: meshes.some(part => part.receiveShadow)};
  return {mesh, modelToObject, model: {materials: [...materials, inside], shadows, rig}, arrangement: arrangementOf(object, !rig)};
}

/**
 * An Object3D that can be cut. All that you pass is in world space. A cut leaves this body and the scene as they
 * are, and each piece has a new object that stands where that part of the body was.
 */
export class Sliceable extends Resource {
  #shape;
  #model;
  #modelToObject;
  /** @type {{arrangement: string, inside: Material, options: FromOptions} | undefined} A piece has none. */
  #source;
  /** @type {'above' | 'below' | undefined} A piece lies on this side of its cut. The outside of a bite is above. */
  side;

  /**
   * Use `Sliceable.from()`, and not this.
   * @param {Object3D} object
   * @param {Shape} shape
   * @param {Model} model
   */
  constructor(object, shape, model, modelToObject = new Matrix4()) {
    super();
    this.object = object;
    this.#shape = shape;
    this.#model = model;
    this.#modelToObject = modelToObject;
  }

  /**
   * Prepares the visible meshes under an object as one body.
   * @param {Object3D} object
   * @param {FromOptions} [options]
   */
  static async from(object, options = {}) {
    if (!object?.isObject3D) throw new KerfError('Sliceable.from() needs an Object3D, such as gltf.scene');
    const {inside = new MeshStandardMaterial({color: 0xd9c3a0})} = options;
    const {mesh, modelToObject, model, arrangement} = read(object, inside);
    const kerf = await load();
    const shape = options.worker ? await kerf.prepareInWorker(mesh, options) : kerf.prepare(mesh, options);
    const body = new Sliceable(object, shape, {...model, kerf}, modelToObject);
    body.#source = {arrangement, inside, options};
    return body;
  }

  /**
   * @param {Plane} plane
   * @param {{keep?: 'both' | 'above' | 'below', nearestTo?: Vector3, blade?: Vector3[]} & PieceOptions} [options]
   *     `nearestTo` and `blade` limit the cut to the regions that they touch.
   */
  slice(plane, options = {}) {
    return this.#divide(options, (shape, toModel, cap) => {
      const length = plane.normal.length();
      if (!(length > 0)) throw new KerfError('the plane has no normal');
      const {normal, constant} = plane.clone().normalize().applyMatrix4(toModel);
      return shape.cut({normal, distance: -constant}, {
        ...cap, keep: options.keep, nearestTo: options.nearestTo?.clone().applyMatrix4(toModel),
        blade: options.blade?.map(corner => corner.clone().applyMatrix4(toModel)),
      });
    });
  }

  /**
   * Cuts along a line, which is swept along a direction or away from an eye, such as the camera.
   * @param {{points: Vector3[], along?: Vector3, eye?: Vector3, closed?: boolean, width?: number}} stroke
   * @param {PieceOptions} [options]
   */
  carve({points, along, eye, closed, width = 0}, options = {}) {
    return this.#divide(options, (shape, toModel, cap) => shape.carve({
      points: points.map(point => point.clone().applyMatrix4(toModel)), closed, width: width * toModel.getMaxScaleOnAxis(),
      along: along?.clone().transformDirection(toModel), eye: eye?.clone().applyMatrix4(toModel),
    }, cap));
  }

  /**
   * Takes a sphere or another body out of this one, and returns what is left.
   * @param {Sphere | Sliceable} tool
   * @param {{keep?: 'both' | 'outside' | 'inside'} & PieceOptions} [options]
   */
  bite(tool, options = {}) {
    const {keep = 'outside'} = options;
    if (tool instanceof Sliceable) tool.#refresh();
    return this.#divide(options, (shape, toModel, cap) => {
      /** @type {(solid: Shape, toolToModel: Matrix4) => CutResult} */
      const split = (solid, toolToModel) => {
        const result = shape.split(solid, {...cap, keep, toolToModel: toolToModel.elements});
        const isSwallowed = keep === 'outside' && result.outcome !== 'cut' && result.side === 'below';
        return isSwallowed ? {...result, outcome: 'cut'} : result;
      };
      if (tool instanceof Sliceable) return tool.#inPose(solid => split(solid, tool.#modelToWorld().premultiply(toModel)));
      const ball = this.#model.kerf.ball(tool.center, tool.radius);
      try {
        return split(ball, toModel);
      } finally {
        ball.dispose();
      }
    });
  }

  /**
   * Breaks the body round `count` random sites, which crowd round `impact`.
   * @param {{count?: number, seed?: number, impact?: Vector3} & PieceOptions} [options]
   */
  shatter(options = {}) {
    return this.#divide(options, (shape, toModel, cap) =>
      shape.shatter({...cap, count: options.count, seed: options.seed, impact: options.impact?.clone().applyMatrix4(toModel)}));
  }

  get volume() {
    this.#refresh();
    return this.#inPose(shape => shape.volume) * Math.abs(this.#modelToWorld().determinant());
  }

  /**
   * Returns what a rigid body at the object's world position and rotation needs, for the present pose.
   * `inertia` holds the principal moments, and `inertiaFrame` their axes. A hull has three numbers for each point.
   */
  physics({density = 1, maxHulls = 16} = {}) {
    this.#refresh();
    const toWorld = this.#modelToWorld(), stretch = rigidPart(this.object.matrixWorld).invert().multiply(toWorld);
    const scale = Math.cbrt(stretch.determinant());
    if (stretch.elements.some((value, k) => k < 12 && Math.abs(value - (k % 5 === 0 ? scale : 0)) > 1e-4 * Math.abs(scale))) {
      throw new KerfError('the object has been stretched unevenly since it was prepared');
    }
    return this.#inPose(shape => {
      const {volume, centre, moments, axes} = shape.mass(), [x, y] = axes.map(axis => new Vector3(...axis));
      return {
        mass: density * volume * Math.abs(scale) ** 3,
        centre: new Vector3(...centre).multiplyScalar(scale),
        inertia: new Vector3(...moments).multiplyScalar(density * Math.abs(scale) ** 5),
        inertiaFrame: new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, x.clone().cross(y))),
        hulls: shape.hulls({maxParts: maxHulls}).map(({points}) => Float32Array.from(points, value => value * scale)),
      };
    });
  }

  /** Frees Kerf's memory, and the geometry of a piece. Materials, and an object that you gave, stay yours. */
  dispose() {
    this.#shape.dispose();
    if (!this.#source) /** @type {Mesh} */ (this.object).geometry.dispose();
  }

  /** What is cut must be what is seen, so an object whose parts have changed is prepared again. Each operation starts with this. */
  #refresh() {
    if (this.#shape.isDisposed) throw new KerfError('this body has been disposed');
    this.object.updateWorldMatrix(true, true);
    if (!this.#source || this.#source.arrangement === arrangementOf(this.object, !this.#model.rig)) return;
    const {kerf} = this.#model, {mesh, modelToObject, model, arrangement} = read(this.object, this.#source.inside);
    const shape = kerf.prepare(mesh, this.#source.options);
    this.#shape.dispose();
    this.#shape = shape;
    this.#model = {...model, kerf};
    this.#modelToObject = modelToObject;
    this.#source.arrangement = arrangement;
  }

  #modelToWorld() {
    return this.object.matrixWorld.clone().multiply(this.#modelToObject);
  }

  /**
   * @template T
   * @param {(shape: Shape, matrices?: number[]) => T} work
   */
  #inPose(work) {
    const matrices = this.#model.rig?.matrices();
    if (!matrices) return work(this.#shape);
    const posed = this.#shape.pose(matrices);
    try {
      return work(posed, matrices);
    } finally {
      posed.dispose();
    }
  }

  /**
   * @param {PieceOptions} options
   * @param {(shape: Shape, worldToModel: Matrix4, cap: {capMaterial: number}) => CutResult} cut
   */
  #divide({animate = true}, cut) {
    this.#refresh();
    const toWorld = this.#modelToWorld(), model = animate ? this.#model : {...this.#model, rig: undefined};
    return this.#inPose((shape, matrices) => {
      const {pieces, outcome} = cut(shape, toWorld.clone().invert(), {capMaterial: model.materials.length - 1});
      const bodies = pieces.map(piece => {
        const own = matrices && animate ? piece.unpose(matrices) : piece;
        if (own !== piece) piece.dispose();
        return Object.assign(this.#piece(own, model, toWorld), {side: piece.side});
      });
      return /** @type {Pieces} */ (Object.defineProperty(bodies, 'outcome', {value: outcome}));
    });
  }

  /**
   * @param {Shape} shape
   * @param {Model} model
   * @param {Matrix4} toWorld
   */
  #piece(shape, model, toWorld) {
    const geometry = geometryOf(shape, Boolean(model.rig)), materials = [...model.materials];
    const mesh = model.rig ? model.rig.mesh(geometry, materials) : new Mesh(geometry, materials);
    Object.assign(mesh, model.shadows, {name: this.object.name});
    toWorld.decompose(mesh.position, mesh.quaternion, mesh.scale);
    mesh.updateMatrixWorld();
    return new Sliceable(mesh, shape, model);
  }
}
