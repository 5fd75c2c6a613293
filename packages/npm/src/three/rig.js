// Lets pieces follow the bones of the object that they were cut from.
import {DetachedBindMode, Matrix4, Skeleton, SkinnedMesh} from 'three';

/** @import {Bone, BufferGeometry, Material, Object3D} from 'three' */

/** The joints of all meshes of one object. A prop is a joint of its own, so it stays on the bone that holds it. */
export class Rig {
  /** @type {Object3D[]} */
  #nodes = [];
  /** @type {Matrix4[]} */
  #inverses = [];
  /** @type {Skeleton | undefined} */
  #skeleton;
  #users = 0;
  #root;
  #modelToRoot;

  /**
   * @param {Object3D} root
   * @param {Matrix4} modelToRoot
   */
  constructor(root, modelToRoot) {
    this.#root = root;
    this.#modelToRoot = modelToRoot;
  }

  /**
   * Returns the number of a joint. Meshes that share a skeleton get the same numbers.
   * @param {Object3D} node
   * @param {Matrix4} modelToNode
   */
  joint(node, modelToNode) {
    const known = this.#nodes.findIndex((other, index) => other === node && this.#inverses[index].equals(modelToNode));
    if (known >= 0) return known;
    this.#nodes.push(node);
    return this.#inverses.push(modelToNode) - 1;
  }

  /** The root may have left the scene, and then no renderer updates its bones. */
  update() {
    this.#root.updateWorldMatrix(true, true);
    return new Matrix4().multiplyMatrices(this.#root.matrixWorld, this.#modelToRoot).invert();
  }

  /** Returns the matrices that take the model from its bind pose to its current one. */
  matrices() {
    const worldToModel = this.update();
    return this.#nodes.flatMap((node, index) => worldToModel.clone().multiply(node.matrixWorld).multiply(this.#inverses[index]).elements);
  }

  /**
   * All pieces share one skeleton, whose texture is freed with the last of their geometries.
   * @param {BufferGeometry} geometry
   * @param {Material[]} materials
   */
  mesh(geometry, materials) {
    const skeleton = this.#skeleton ??= new Skeleton(/** @type {Bone[]} */ (this.#nodes), this.#inverses);
    const release = () => {
      geometry.removeEventListener('dispose', release);
      if (--this.#users === 0) skeleton.dispose();
    };
    ++this.#users;
    geometry.addEventListener('dispose', release);
    const mesh = new SkinnedPiece(geometry, materials);
    mesh.rig = this;
    mesh.bindMode = DetachedBindMode;
    mesh.bind(skeleton, new Matrix4());
    // The bounds of a skinned mesh hold for one pose only.
    mesh.frustumCulled = false;
    return mesh;
  }
}

/** An ordinary SkinnedMesh is wherever its bones are. This one takes only its pose from them, so it can fly off. */
class SkinnedPiece extends SkinnedMesh {
  /** @type {Rig | undefined} */
  rig;

  /** @param {boolean} [force] */
  updateMatrixWorld(force) {
    super.updateMatrixWorld(force);
    if (this.rig) this.bindMatrixInverse.copy(this.rig.update());
  }

  /**
   * @param {SkinnedPiece} source
   * @param {boolean} [recursive]
   */
  copy(source, recursive) {
    this.rig = source.rig;
    return super.copy(source, recursive);
  }
}
