// Turns all meshes under an Object3D into one mesh for Kerf.
import {Matrix3, Matrix4, Mesh, Vector3} from 'three';
import {KerfError} from '../runtime.js';

/**
 * @import {InstancedMesh, Material, Object3D, SkinnedMesh} from 'three'
 * @import {Channel, MeshInput} from '../index.js'
 * @import {Rig} from './rig.js'
 * @typedef {{mesh: Mesh, toModel: Matrix4, first: number}} Part A part's vertices are numbered from `first`.
 */

/** @param {Object3D} object */
export const isSkinned = object => 'isSkinnedMesh' in object && 'skinIndex' in /** @type {SkinnedMesh} */ (object).geometry.attributes;

/**
 * Hidden children are left out. The root itself may be hidden until it is ready.
 * @param {Object3D} object
 * @returns {Mesh[]}
 */
export function meshesOf(object) {
  const mesh = /** @type {Mesh} */ (object);
  const own = mesh.isMesh && mesh.geometry.attributes.position?.count > 0 ? [mesh] : [];
  return [...own, ...object.children.filter(child => child.visible).flatMap(meshesOf)];
}

/**
 * Returns a text that changes when the object's meshes, their morph weights, or their places within it do.
 * @param {Object3D} object
 * @param {boolean} withPlaces A rig follows the places by itself.
 */
export function arrangementOf(object, withPlaces) {
  return meshesOf(object).map(mesh => {
    const {count, instanceMatrix} = /** @type {Partial<InstancedMesh>} */ (mesh), places = [];
    for (let /** @type {Object3D} */ node = mesh; withPlaces && node !== object; node = node.parent ?? object) places.push(node.matrix.elements);
    return [mesh.id, mesh.geometry.id, mesh.morphTargetInfluences, count, instanceMatrix?.version, places];
  }).join(';');
}

/**
 * Returns a matrix to the world for each copy of the mesh that is drawn.
 * A skinned mesh is placed as its first bone would place it, which gives the bind pose the size that is seen.
 * @param {Mesh} mesh
 */
function placements(mesh) {
  if (isSkinned(mesh)) {
    const {skeleton, bindMatrix} = /** @type {SkinnedMesh} */ (mesh);
    return [skeleton.bones[0].matrixWorld.clone().multiply(skeleton.boneInverses[0]).multiply(bindMatrix)];
  }
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld.clone()];
  const {count, instanceMatrix} = /** @type {InstancedMesh} */ (mesh);
  return Array.from({length: count}, (_, k) => new Matrix4().fromArray(instanceMatrix.array, 16 * k).premultiply(mesh.matrixWorld));
}

/**
 * Joins an attribute of all parts. A part that lacks it gets white for a colour, and zeros otherwise.
 * @param {Part[]} parts
 * @param {number} count
 * @param {string} name
 */
function joinAttribute(parts, count, name) {
  const width = parts.reduce((widest, {mesh}) => Math.max(widest, mesh.geometry.attributes[name]?.itemSize ?? 0), 0);
  const values = new Float32Array(count * width).fill(name === 'color' ? 1 : 0);
  for (const {mesh: {geometry: {attributes}}, first} of parts) {
    const attribute = attributes[name];
    if (!attribute) continue;
    const {itemSize} = attribute, length = Math.min(attribute.count, attributes.position.count);
    for (let v = 0; v < length; ++v) {
      for (let k = 0; k < itemSize; ++k) values[(first + v) * width + k] = attribute.getComponent(v, k);
    }
  }
  return {values, width};
}

/**
 * Takes a part's positions, normals and tangents to model space. Morph targets count with their present weights.
 * @param {Part} part
 * @param {Float32Array} positions
 * @param {Float32Array | undefined} normals
 * @param {Float32Array | undefined} tangents
 */
function place({mesh, toModel, first}, positions, normals, tangents) {
  const vector = new Vector3(), normalMatrix = new Matrix3().getNormalMatrix(toModel), sign = Math.sign(toModel.determinant());
  const unskinned = Object.assign(new Mesh(mesh.geometry, mesh.material), {morphTargetInfluences: mesh.morphTargetInfluences});
  for (let v = first; v < first + mesh.geometry.attributes.position.count; ++v) {
    unskinned.getVertexPosition(v - first, vector).applyMatrix4(toModel).toArray(positions, 3 * v);
    if (normals) vector.fromArray(normals, 3 * v).applyNormalMatrix(normalMatrix).toArray(normals, 3 * v);
    if (!tangents) continue;
    vector.fromArray(tangents, 4 * v).transformDirection(toModel).toArray(tangents, 4 * v);
    tangents[4 * v + 3] *= sign;
  }
}

/**
 * @param {Part[]} parts
 * @param {number} count
 * @param {Rig} rig
 * @param {Matrix4} worldToModel
 * @returns {Channel}
 */
function joinJoints(parts, count, rig, worldToModel) {
  const {values} = joinAttribute(parts, count, 'skinIndex'), weights = joinAttribute(parts, count, 'skinWeight').values;
  for (const {mesh, toModel, first} of parts) {
    const [start, end] = [4 * first, 4 * (first + mesh.geometry.attributes.position.count)];
    if (isSkinned(mesh)) {
      const {skeleton, bindMatrix} = /** @type {SkinnedMesh} */ (mesh);
      const modelToBind = toModel.clone().invert().premultiply(bindMatrix);
      const joints = skeleton.bones.map((bone, k) => rig.joint(bone, skeleton.boneInverses[k].clone().multiply(modelToBind)));
      for (let k = start; k < end; ++k) values[k] = joints[values[k]] ?? joints[0];
    } else {
      values.fill(rig.joint(mesh, worldToModel.clone().multiply(mesh.matrixWorld).invert()), start, end);
      for (let k = start; k < end; ++k) weights[k] = k % 4 === 0 ? 1 : 0;
    }
  }
  return {values, weights, width: 4, kind: 'joints'};
}

/**
 * Lists the triangles that three.js would draw, and numbers their materials.
 * @param {Part[]} parts
 */
function joinTriangles(parts) {
  const indices = [], numbers = [];
  /** @type {Material[]} */
  const materials = [];
  for (const {mesh: {geometry, material}, toModel, first} of parts) {
    const {index, drawRange, attributes} = geometry, [second, third] = toModel.determinant() < 0 ? [2, 1] : [1, 2];
    const corner = (/** @type {number} */ k) => first + (index ? index.getX(k) : k);
    for (const {start, count, materialIndex = 0} of Array.isArray(material) ? geometry.groups : [{start: 0, count: Infinity}]) {
      const own = Array.isArray(material) ? material[materialIndex] : material;
      if (!own) continue;
      const number = materials.includes(own) ? materials.indexOf(own) : materials.push(own) - 1;
      const end = Math.min(start + count, drawRange.start + drawRange.count, (index ?? attributes.position).count);
      for (let k = Math.max(start, drawRange.start); k + 2 < end; k += 3) {
        indices.push(corner(k), corner(k + second), corner(k + third));
        numbers.push(number);
      }
    }
  }
  return {indices: new Uint32Array(indices), numbers: new Uint32Array(numbers), materials};
}

/**
 * @param {Mesh[]} meshes
 * @param {Matrix4} worldToModel
 * @param {Rig} [rig] The joints are added to this.
 * @returns {{mesh: MeshInput, materials: Material[]}}
 */
export function gather(meshes, worldToModel, rig) {
  let count = 0;
  const parts = meshes.flatMap(mesh => placements(mesh).filter(toWorld => toWorld.determinant() !== 0).map(toWorld => {
    const first = count;
    count += mesh.geometry.attributes.position.count;
    return {mesh, toModel: toWorld.premultiply(worldToModel), first};
  }));
  const {indices, numbers, materials} = joinTriangles(parts);
  if (indices.length === 0) throw new KerfError('the object has no visible mesh with triangles');

  const names = new Set(parts.flatMap(({mesh}) => Object.keys(mesh.geometry.attributes)));
  for (const name of ['position', 'skinIndex', 'skinWeight']) names.delete(name);
  // Tangents of zero would blacken a normal map, and three.js works them out where there are none.
  if (!parts.every(({mesh}) => mesh.geometry.attributes.tangent?.itemSize === 4)) names.delete('tangent');
  const {normal, uv, tangent, ...others} = Object.fromEntries([...names].map(name => [name, joinAttribute(parts, count, name)]));
  const positions = new Float32Array(3 * count);
  for (const part of parts) place(part, positions, normal?.values, tangent?.values);

  /** @type {Record<string, Channel>} */
  const channels = others;
  if (tangent) channels.tangent = {...tangent, kind: 'tangent'};
  if (rig) channels.skinIndex = joinJoints(parts, count, rig, worldToModel);
  const translucentMaterials = materials.flatMap((material, number) => material.transparent ? [number] : []);
  return {mesh: {positions, normals: normal?.values, uvs: uv?.values, indices, materials: numbers, translucentMaterials, channels}, materials};
}
