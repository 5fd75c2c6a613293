// Times the npm package's plane cuts beside those of three-pinata and manifold-3d. Each goes from a three.js
// geometry to three.js geometries. Usage: node beside_pinata.mjs MODEL.obj ...
import {readFileSync} from 'node:fs';
import {basename} from 'node:path';
import {DestructibleMesh} from '@dgreenheck/three-pinata';
import {Sliceable} from 'kerf/three';
import Module from 'manifold-3d';
import * as THREE from 'three';
import {OBJLoader} from 'three/addons/loaders/OBJLoader.js';
import {mergeGeometries, mergeVertices} from 'three/addons/utils/BufferGeometryUtils.js';

const PLANES = 15;
const wasm = await Module();
wasm.setup();
const material = new THREE.MeshBasicMaterial();

/** @typedef {(geometry: THREE.BufferGeometry) => Promise<{cut: (plane: THREE.Plane) => unknown, free: () => void}>} Cutter */

/** @type {Record<string, Cutter>} */
const CUTTERS = {
  async kerf(geometry) {
    const body = await Sliceable.from(new THREE.Mesh(geometry, material), {inside: material});
    return {cut: plane => body.slice(plane).forEach(piece => piece.dispose()), free: () => body.dispose()};
  },
  async pinata(geometry) {
    const mesh = new DestructibleMesh(geometry, material, material);
    return {cut: plane => mesh.slice(plane.normal, plane.coplanarPoint(new THREE.Vector3())), free() {}};
  },
  // It carries positions alone, which is less than the other two do, and gets them welded beforehand.
  async manifold({userData}) {
    const {attributes, index} = /** @type {THREE.BufferGeometry} */ (userData.welded);
    const mesh = new wasm.Mesh({numProp: 3, vertProperties: new Float32Array(attributes.position.array), triVerts: new Uint32Array(index?.array ?? [])});
    const solid = new wasm.Manifold(mesh);
    const cut = (/** @type {THREE.Plane} */ {normal, constant}) => solid.splitByPlane(normal.toArray(), -constant).map(half => {
      const {vertProperties, triVerts} = half.getMesh();
      half.delete();
      return new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(vertProperties, 3)).setIndex(new THREE.BufferAttribute(triVerts, 1));
    });
    return {cut, free: () => solid.delete()};
  },
};

/** @param {string} file */
function read(file) {
  const parts = new OBJLoader().parse(readFileSync(file, 'utf8')).children.map(part => /** @type {THREE.Mesh} */ (part).geometry);
  const geometry = mergeVertices(mergeGeometries(parts).deleteAttribute('normal').center(), 1e-7);
  geometry.computeVertexNormals();
  if (!geometry.attributes.uv) geometry.setAttribute('uv', new THREE.BufferAttribute(new Float32Array(2 * geometry.attributes.position.count), 2));
  geometry.userData.welded = mergeVertices(new THREE.BufferGeometry().setAttribute('position', geometry.attributes.position).setIndex(geometry.index), 1e-7);
  return geometry;
}

/** @param {number[]} values */
const median = values => [...values].sort((a, b) => a - b)[values.length >> 1] ?? Infinity;

/**
 * The cutters take turns at each plane, so that the machine's noise falls on all alike.
 * @param {THREE.BufferGeometry} geometry
 */
async function measure(geometry) {
  const rows = Object.entries(CUTTERS).map(([name, prepare]) => ({name, prepare, cuts: /** @type {number[]} */ ([]), totals: /** @type {number[]} */ ([])}));
  for (let k = 0; k < PLANES; ++k) {
    const plane = new THREE.Plane(new THREE.Vector3().setFromSphericalCoords(1, Math.acos((k + 0.5) / PLANES), 2.4 * k), 0);
    for (const {prepare, cuts, totals} of rows) {
      const start = performance.now(), cutter = await prepare(geometry).catch(() => undefined), prepared = performance.now();
      if (!cutter) continue;
      cutter.cut(plane);
      cuts.push(performance.now() - prepared);
      totals.push(performance.now() - start);
      cutter.free();
    }
  }
  return rows.map(({name, cuts, totals}) => ({name, cut: median(cuts), total: median(totals)}));
}

for (const file of process.argv.slice(2)) {
  const geometry = read(file);
  await measure(geometry);  // The engine compiles each cutter fully only once it has run for a while.
  const [kerf, ...peers] = await measure(geometry);
  const times = [kerf, ...peers].map(({name, cut, total}) => `${name} ${cut < Infinity ? `${cut.toFixed(2)} (${total.toFixed(1)})` : 'refuses'}`);
  const [cut, total] = /** @type {const} */ (['cut', 'total']).map(key => (Math.min(...peers.map(peer => peer[key])) / kerf[key]).toFixed(1));
  console.log(`${basename(file)}, ${(geometry.index?.count ?? 0) / 3} triangles, ms for a cut (with preparing): ${times.join(', ')}; ratio ${cut} (${total})`);
}
