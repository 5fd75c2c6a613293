import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import {Bendable, Sliceable} from 'kerf/three';
import * as THREE from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';
import {near, sum} from './helpers.js';

const vector = (...coordinates) => new THREE.Vector3(...coordinates);
const level = height => new THREE.Plane(vector(0, 1, 0), -height);
const cube = (material = new THREE.MeshBasicMaterial()) => new THREE.Mesh(new THREE.BoxGeometry(), material);
const volumeOf = pieces => sum(pieces.map(piece => piece.volume));

// These are the bounds of the vertices as three.js draws them, skinning included.
function bounds(...objects) {
  const box = new THREE.Box3();
  for (const object of objects) {
    object.updateMatrixWorld(true);
    box.expandByObject(object, true);
  }
  return box;
}

function sameBounds(actual, expected, tolerance = 1e-4) {
  assert.ok(actual.min.distanceTo(expected.min) + actual.max.distanceTo(expected.max) < tolerance, JSON.stringify([actual, expected]));
}

async function walker() {
  // Node cannot decode pictures.
  const loader = new GLTFLoader().register(() => ({name: 'blank', loadTexture: async () => new THREE.Texture()}));
  const {scene, animations} = await loader.parseAsync(new Uint8Array(readFileSync('public/gingerbread.glb')).buffer, '');
  scene.scale.setScalar(10);
  scene.position.set(3, 0, 1);
  scene.rotation.y = 1;
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  return {scene, mixer};
}

test('a mirrored, stretched child is cut in world space, also after it has moved', async () => {
  const child = cube(), root = new THREE.Group().add(child);
  child.scale.set(-2, 1, 1);
  root.scale.set(1, 4, 1);
  root.rotation.y = 0.7;
  const body = await Sliceable.from(root, {turnFaces: false});
  root.position.set(5, 10, 0);
  const pieces = body.slice(level(11));
  near(pieces[0].volume, 2);
  near(pieces[1].volume, 6);
  near(bounds(pieces[0].object).min.y, 11);
  sameBounds(bounds(...pieces.map(piece => piece.object)), bounds(root));
  pieces[0].object.position.y += 100;
  near(pieces[0].slice(level(111.25))[0].volume, 1.5);
  assert.deepEqual([body.slice(level(50)), body.slice(level(50)).outcome], [[], 'missed']);
});

test('materials, groups and attributes are kept, and caps get the inside', async () => {
  const mesh = cube(Array.from({length: 6}, () => new THREE.MeshBasicMaterial())), inside = new THREE.MeshBasicMaterial();
  const {geometry} = mesh;
  geometry.setAttribute('place', geometry.attributes.position.clone());
  geometry.setAttribute('color', new THREE.BufferAttribute(new Uint8Array(72).fill(51), 3, true));
  geometry.computeTangents();
  const [{object}] = (await Sliceable.from(mesh, {inside})).slice(level(0.25));
  const {attributes, groups, index} = object.geometry;
  assert.deepEqual(groups.map(group => object.material[group.materialIndex]), [...mesh.material.toSpliced(3, 1), inside]);
  assert.deepEqual(Object.keys(attributes).sort(), Object.keys(geometry.attributes).sort());
  assert.deepEqual(attributes.place.array, attributes.position.array);
  near(attributes.color.getX(0), 0.2);
  near(attributes.normal.getY(index.getX(groups.at(-1).start)), -1);
});

test('instances count, hidden children do not, and a part without normals gets some', async () => {
  const copies = new THREE.InstancedMesh(new THREE.BoxGeometry().toNonIndexed().deleteAttribute('normal'), undefined, 2), hidden = cube();
  for (const k of [0, 1]) copies.setMatrixAt(k, new THREE.Matrix4().makeTranslation(3 + 3 * k, 0, 0));
  hidden.position.z = 9;
  hidden.visible = false;
  const pieces = (await Sliceable.from(new THREE.Group().add(copies, hidden, cube()))).slice(level(0));
  near(volumeOf(pieces), 3);
  for (const {object: {geometry: {attributes: {normal}}}} of pieces) near(vector().fromBufferAttribute(normal, 0).length(), 1);
  await assert.rejects(Sliceable.from(new THREE.Group()), /no visible mesh/);
});

test('a cut takes the object as it is now, after a child has moved, morphed or been hidden', async () => {
  const child = cube(), other = cube(), body = await Sliceable.from(new THREE.Group().add(new THREE.Group().add(child), other));
  child.parent.position.y = 5;
  assert.deepEqual(body.slice(level(5)).map(piece => piece.volume.toFixed(3)).sort(), ['0.500', '0.500', '1.000']);
  child.geometry.morphAttributes.position = [child.geometry.clone().scale(3, 1, 1).attributes.position];
  child.morphTargetInfluences = [0.5];
  near(body.volume, 3);
  other.visible = false;
  near(body.physics().mass, 2);
  body.dispose();
  other.visible = true;
  assert.throws(() => body.volume, /disposed/);
});

test('it carves, bites and shatters in world space', async () => {
  const mesh = cube(), tool = cube();
  mesh.position.x = 10;
  tool.position.set(10.5, 0.5, 0);
  tool.scale.z = 3;
  const body = await Sliceable.from(mesh);
  near(volumeOf(body.carve({points: [vector(9, 0, 0), vector(11, 0, 0)], along: vector(0, 0, 1), width: 0.2})), 0.8);
  near(volumeOf(body.bite(await Sliceable.from(tool))), 0.75);
  near(volumeOf(body.bite(new THREE.Sphere(vector(10.5, 0.5, 0.5), 0.5))), 1 - Math.PI / 48, 3e-3);
  assert.equal(body.bite(new THREE.Sphere(vector(10, 0, 0), 5)).outcome, 'cut');
  assert.equal(body.bite(new THREE.Sphere(vector(0, 0, 0), 1)).outcome, 'missed');
  const fragments = body.shatter({count: 7, impact: vector(10.5, 0, 0)});
  assert.equal(fragments.length, 7);
  near(volumeOf(fragments), 1);
});

test('pieces of a character go on animating, with a prop on its bone, and can fly off', async () => {
  const {scene, mixer} = await walker(), prop = cube();
  prop.scale.set(0.2, 0.01, 0.01);
  scene.getObjectByName('right_arm').add(prop);
  const body = await Sliceable.from(scene, {worker: true});
  mixer.update(0.2);
  const pieces = body.slice(level(0.9)), objects = pieces.map(piece => piece.object);
  near(bounds(...pieces.filter(piece => piece.side === 'below').map(piece => piece.object)).max.y, 0.9, 1e-4);
  const atTheCut = bounds(...objects);
  sameBounds(atTheCut, bounds(scene));
  const still = body.slice(level(0.9), {animate: false}).map(piece => piece.object);
  mixer.update(0.4);
  sameBounds(bounds(...objects), bounds(scene), 2e-3);
  assert.ok(bounds(...objects).min.distanceTo(atTheCut.min) > 0.05);
  sameBounds(bounds(...still), atTheCut);

  const before = bounds(objects[0]);
  objects[0].position.y += 5;
  sameBounds(bounds(objects[0]), before.translate(vector(0, 5, 0)));
  near(volumeOf(pieces[0].slice(level(6.5))), pieces[0].volume, 1e-4);
});

test('Rapier works out the same mass from the hulls', async () => {
  await RAPIER.init();
  const mesh = cube();
  mesh.scale.set(1, 2, 3);
  const [piece] = (await Sliceable.from(mesh)).slice(new THREE.Plane(vector(1, 1, 1), 0));
  piece.object.scale.setScalar(2);
  const {mass, centre, inertia, inertiaFrame, hulls} = piece.physics({density: 3});
  const world = new RAPIER.World(vector()), [theirs, ours] = [0, 1].map(() => world.createRigidBody(RAPIER.RigidBodyDesc.dynamic()));
  world.createCollider(RAPIER.ColliderDesc.convexHull(hulls[0]).setDensity(3).setSensor(true), theirs);
  ours.setAdditionalMassProperties(mass, centre, inertia, inertiaFrame);
  world.step();
  near(mass, 72);
  near(centre.distanceTo(theirs.localCom()), 0, 1e-4);
  for (const body of [theirs, ours]) body.applyTorqueImpulse(vector(100, 200, 300), true);
  near(vector().copy(ours.angvel()).distanceTo(theirs.angvel()), 0, 1e-3);
});

test('t moves a bent mesh along its track', async () => {
  const bent = await Bendable.from(cube(), {knots: [{position: vector(0, 0, 0)}, {position: vector(10, 0, 0)}]});
  bent.t = 0.3;
  sameBounds(bounds(bent.object), new THREE.Box3(vector(2.5, -0.5, -0.5), vector(3.5, 0.5, 0.5)));
  assert.throws(() => bent.t = NaN, /usable number/);
  assert.equal(bent.t, 0.3);
  near((await Sliceable.from(bent.object)).volume, 1);
});
