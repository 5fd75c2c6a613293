// Slices a walking character and a prop, and hands the pieces to Rapier. `scripts/check-npm example` serves this page.
import RAPIER from '@dimforge/rapier3d-compat';
import {Sliceable} from 'kerf/three';
import * as THREE from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';

const STEP = 1 / 60;
const renderer = new THREE.WebGLRenderer({antialias: true});
const camera = new THREE.PerspectiveCamera(35);
const scene = new THREE.Scene();
await RAPIER.init();
const world = new RAPIER.World({x: 0, y: -9.81, z: 0});
/** @type {Map<Sliceable, RAPIER.RigidBody | undefined>} What has not been cut yet has no rigid body. */
const bodies = new Map();

/** @param {THREE.ColorRepresentation} color */
const matte = color => new THREE.MeshStandardMaterial({color, roughness: 0.7});

function buildStage() {
  const sun = new THREE.DirectionalLight(0xffffff, 2.2), floor = new THREE.Mesh(new THREE.CircleGeometry(60).rotateX(-Math.PI / 2), matte(0xd8c2a0));
  sun.position.set(2, 5, 4);
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, {left: -3.5, right: 3.5, top: 3.5, bottom: -3.5});
  sun.shadow.normalBias = 0.02;
  renderer.shadowMap.enabled = sun.castShadow = floor.receiveShadow = true;
  scene.background = new THREE.Color(0xf3e9d8);
  scene.fog = new THREE.Fog(0xf3e9d8, 8, 20);
  scene.add(sun, floor, new THREE.HemisphereLight(0xffffff, 0x886644, 1.4));
  camera.position.set(0, 2.4, 6);
  camera.lookAt(0, 1, 0);
  world.createCollider(RAPIER.ColliderDesc.cuboid(60, 1, 60).setTranslation(0, -1, 0));
  document.body.append(renderer.domElement);
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect);
  camera.updateProjectionMatrix();
}

/**
 * @param {THREE.Object3D} object
 * @param {THREE.ColorRepresentation} inside
 */
async function addWhole(object, inside) {
  object.traverse(part => part.castShadow = true);
  scene.add(object);
  bodies.set(await Sliceable.from(object, {inside: matte(inside), worker: true}), undefined);
}

/**
 * @param {Sliceable} piece
 * @param {THREE.Vector3} velocity
 */
function addPiece(piece, velocity) {
  const {mass, centre, inertia, inertiaFrame, hulls} = piece.physics({density: 500, maxHulls: 4});
  const {position, quaternion} = piece.object;
  const rigid = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic()
    .setTranslation(position.x, position.y, position.z).setRotation(quaternion).setLinvel(velocity.x, velocity.y, velocity.z)
    .setAngularDamping(2).setAdditionalMassProperties(mass, centre, inertia, inertiaFrame));
  for (const hull of hulls) {
    const collider = RAPIER.ColliderDesc.convexHull(hull);
    if (collider) world.createCollider(collider.setDensity(0), rigid);
  }
  scene.add(piece.object);
  bodies.set(piece, rigid);
}

/**
 * The blade is the triangle that the pointer's ray has swept.
 * @param {PointerEvent[]} ends
 */
function swipe(ends) {
  const blade = [camera.position, ...ends.map(({clientX, clientY}) =>
    new THREE.Vector3(2 * clientX / innerWidth - 1, 1 - 2 * clientY / innerHeight, 0.999).unproject(camera))];
  const plane = new THREE.Plane().setFromCoplanarPoints(blade[0], blade[1], blade[2]);
  for (const [body, rigid] of [...bodies]) {
    const pieces = body.slice(plane, {blade});
    if (pieces.outcome !== 'cut') continue;
    for (const piece of pieces) addPiece(piece, plane.normal.clone().multiplyScalar(piece.side === 'above' ? 1.5 : -1.5));
    if (rigid) world.removeRigidBody(rigid);
    bodies.delete(body);
    body.object.removeFromParent();
    body.dispose();
  }
  showCount();
}

function showCount() {
  /** @type {HTMLOutputElement} */ (document.querySelector('output')).value = `${bodies.size} bodies`;
}

function listen() {
  const line = /** @type {SVGLineElement} */ (document.querySelector('line'));
  /** @type {PointerEvent | undefined} */
  let start;
  addEventListener('pointerdown', event => start = event);
  addEventListener('pointermove', ({clientX: x2, clientY: y2}) => {
    if (!start) return;
    for (const [name, value] of Object.entries({x1: start.clientX, y1: start.clientY, x2, y2, visibility: 'visible'})) line.setAttribute(name, `${value}`);
  });
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
    addEventListener(type, end => {
      if (type === 'pointerup' && start && Math.hypot(end.clientX - start.clientX, end.clientY - start.clientY) > 8) swipe([start, end]);
      start = undefined;
      line.setAttribute('visibility', 'hidden');
    });
  }
  addEventListener('resize', resize);
}

buildStage();
resize();
const {scene: man, animations} = await new GLTFLoader().loadAsync('gingerbread.glb');
man.scale.setScalar(10);
man.position.x = -0.8;
const cane = new THREE.Mesh(new THREE.CapsuleGeometry(0.004, 0.09), matte(0xc8281e));
man.updateMatrixWorld();
cane.position.set(-1.6, 1.3, 0.1);
cane.scale.setScalar(10);
man.getObjectByName('right_arm')?.attach(cane);
const mixer = new THREE.AnimationMixer(man);
mixer.clipAction(animations[0]).play();
const ring = new THREE.Mesh(new THREE.TorusGeometry(0.45, 0.22, 24, 48), matte(0xe8709a));
ring.position.set(1.2, 0.67, 0);
await Promise.all([addWhole(man, 0xe0b070), addWhole(ring, 0xfff0c8)]);
listen();
showCount();

let simulated = 0;
renderer.setAnimationLoop(milliseconds => {
  // After a pause, as in a hidden tab, the lost time is skipped.
  for (simulated = Math.max(simulated, milliseconds / 1000 - 0.2); simulated < milliseconds / 1000; simulated += STEP) {
    mixer.update(STEP);
    world.step();
  }
  for (const [{object}, rigid] of bodies) {
    if (!rigid) continue;
    object.position.copy(rigid.translation());
    object.quaternion.copy(rigid.rotation());
  }
  renderer.render(scene, camera);
});
