import {BufferAttribute, BufferGeometry} from 'three';

/**
 * Makes a geometry with one group for each material.
 * @param {import('../shape.js').Shape} shape
 * @param {boolean} isSkinned
 */
export function geometryOf(shape, isSkinned) {
  const {positions, normals, uvs, indices, channels} = shape.geometry();
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions instanceof Float32Array ? positions : new Float32Array(positions), 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2));
  for (const [name, {values, width, weights}] of Object.entries(channels)) {
    if (weights && !isSkinned) continue;
    geometry.setAttribute(name, new BufferAttribute(weights ? new Uint16Array(values) : values, width));
    if (weights) geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4));
  }
  let start = 0;
  for (const submesh of shape.submeshes()) {
    indices.set(submesh.indices, start);
    geometry.addGroup(start, submesh.indices.length, submesh.material);
    start += submesh.indices.length;
  }
  return geometry.setIndex(new BufferAttribute(indices, 1));
}
