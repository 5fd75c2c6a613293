// Times Kerf's bites beside those of manifold-3d, which runs as WebAssembly, and compares their volumes.
// Usage: node beside_manifold.mjs KERF [MODEL.obj ...]. The models are tried after a ball and a ring.
import {execFileSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {basename, join} from 'node:path';
import Module from 'manifold-3d';

/** @typedef {import('manifold-3d').Manifold} Solid */

const BITES = 11;
const CHAIN = 100;
const ROUNDS = 7;
const [kerfPath, ...files] = process.argv.slice(2);
const wasm = await Module();
wasm.setup();
const {CrossSection, Manifold, Mesh} = wasm;

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** @param {string[]} words */
const kerf = (...words) =>
  JSON.parse(execFileSync(kerfPath, [...words, '--json'], {encoding: 'utf8', stdio: 'pipe'}));

/**
 * Reads the positions and triangles of an OBJ file, and welds them.
 * @param {string} file
 */
function readObj(file) {
  const lines = readFileSync(file, 'utf8').split('\n').map((line) => line.trim().split(/\s+/));
  /** @param {string} kind */
  const numbers = (kind) => lines.flatMap((words) => (words[0] === kind ? words.slice(1, 4).map(parseFloat) : []));
  const mesh = new Mesh({
    numProp: 3,
    vertProperties: Float32Array.from(numbers('v')),
    triVerts: Uint32Array.from(numbers('f'), (index) => index - 1),
  });
  mesh.merge();
  return new Manifold(mesh);
}

/**
 * Writes a solid and reads it back, so that both cutters get the same float32 positions.
 * @param {Solid} solid
 * @param {string} file
 */
function shareObj(solid, file) {
  const mesh = solid.getMesh();
  const lines = Array.from({length: mesh.numVert}, (_, v) => `v ${mesh.position(v).join(' ')}`);
  for (let t = 0; t < mesh.numTri; t++) lines.push(`f ${Array.from(mesh.verts(t), (v) => v + 1).join(' ')}`);
  writeFileSync(file, lines.join('\n'));
  return {file, solid: readObj(file)};
}

/**
 * Returns balls a tenth as wide as the model, each round one of its vertices.
 * @param {Solid} model
 * @param {string} folder
 */
function ballsOn(model, folder) {
  const {min, max} = model.boundingBox();
  const radius = 0.05 * Math.max(...max.map((high, axis) => high - min[axis]));
  const mesh = model.getMesh();
  return Array.from({length: CHAIN}, (_, k) => {
    // Multiples of the golden ratio spread evenly over the vertices.
    const [x, y, z] = mesh.position(Math.floor(((k * 0.6180339887) % 1) * mesh.numVert));
    return shareObj(Manifold.sphere(radius, 32).translate(x, y, z), join(folder, `ball-${k}.obj`));
  });
}

/**
 * @param {Solid} model
 * @param {Solid} tool
 */
function manifoldMs(model, tool) {
  const start = performance.now();
  const sides = model.split(tool);
  for (const side of sides) side.numTri(); // Manifold may put off its work until a result is read.
  const time = performance.now() - start;
  for (const side of sides) side.delete();
  return time;
}

/**
 * Returns by what share the two cutters differ on the volume that some tools take from a model.
 * @param {{file: string, solid: Solid}} model
 * @param {{file: string, solid: Solid}[]} tools
 * @param {string} folder
 */
function volumeDifference(model, tools, folder) {
  const flags = tools.map((tool) => `--tool=${tool.file}`);
  /** @type {{pieces: {volume: number}[]}} */
  const {pieces} = kerf('cut', model.file, ...flags, '--keep=outside', '--force', '--out', join(folder, 'out'));
  const ours = pieces.reduce((sum, piece) => sum + piece.volume, 0);
  const theirs = tools.reduce((rest, tool) => rest.subtract(tool.solid), model.solid).volume();
  return Math.abs(ours - theirs) / (model.solid.volume() - theirs);
}

/**
 * @param {Solid} solid
 * @param {string} folder
 */
function race(solid, folder) {
  const model = shareObj(solid, join(folder, 'model.obj'));
  const chain = ballsOn(model.solid, folder);
  const tools = chain.slice(0, BITES);
  // The two take turns, so that a busy moment of the machine slows both.
  const rounds = Array.from({length: ROUNDS}, () => ({
    ours: median(kerf('bench', model.file, ...tools.map((tool) => `--tool=${tool.file}`)).cut_ms),
    theirs: median(tools.map((tool) => manifoldMs(model.solid, tool.solid))),
  }));
  return [
    model.solid.numTri().toLocaleString('en'),
    `${median(rounds.map(({ours}) => ours)).toFixed(2)} ms`,
    `${median(rounds.map(({theirs}) => theirs)).toFixed(1)} ms`,
    median(rounds.map(({ours, theirs}) => theirs / ours)).toFixed(1),
    Math.max(...tools.map((tool) => volumeDifference(model, [tool], folder))).toExponential(0),
    volumeDifference(model, chain, folder).toExponential(0),
  ];
}

/** @type {[string, Solid][]} */
const models = [
  ['A ball', Manifold.sphere(1, 108)],
  ['A ring', CrossSection.circle(0.25, 160).translate(1, 0).revolve(320)],
];
for (const file of files) models.push([basename(file), readObj(file)]);

const folder = mkdtempSync(join(tmpdir(), 'kerf-bench-'));
try {
  console.log(`| Mesh | Triangles | Kerf | manifold-3d | Ratio | One bite's volume differs by | ${CHAIN} bites' |`);
  console.log('|---|---|---|---|---|---|---|');
  for (const [name, solid] of models) console.log(`| ${[name, ...race(solid, folder)].join(' | ')} |`);
} finally {
  rmSync(folder, {recursive: true});
}
