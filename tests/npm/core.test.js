import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {once} from 'node:events';
import {Worker} from 'node:worker_threads';
import {KerfError, load} from 'kerf';
import {WEDGE, near, sum} from './helpers.js';

const kerf = await load();
const HALFWAY = {normal: [0, 1, 0], distance: 3};
const volumes = ({pieces}) => pieces.map(piece => piece.volume);

test('a cut gives pieces, outlines, sources and channels', () => {
  const shape = kerf.prepare({...WEDGE, channels: {height: {values: [0, 0, 6, 0], width: 1}}});
  const {pieces: [tip, base], outlines} = shape.cut(HALFWAY, {capMaterial: 7});
  near(tip.volume, 4.5);
  near(base.volume, 31.5);
  assert.deepEqual([tip.side, base.side, outlines.length, outlines[0].points[1]], ['above', 'below', 1, 3]);
  const {positions, channels, materials} = tip.geometry();
  assert.deepEqual(channels.height.values, positions.filter((_, k) => k % 3 === 1));
  assert.deepEqual([...tip.sourceTriangles()].sort(), [-1, 0, 2, 3]);
  assert.deepEqual([...materials], [...tip.cutNumbers()].map(number => 7 * number));
  const missed = shape.cut({normal: [0, 1, 0], distance: 9});
  assert.deepEqual([missed.outcome, missed.side, missed.pieces], ['missed', 'below', []]);
});

test('far doubles and 64-bit indices lose nothing', () => {
  const positions = Float64Array.from(WEDGE.positions, value => value + 5_400_000.0625);
  const shape = kerf.prepare({positions, indices: BigInt64Array.from(WEDGE.indices, BigInt)});
  const [tip] = shape.cut({normal: [0, 1, 0], distance: 5_400_003.0625}).pieces;
  near(tip.volume, 4.5);
  assert.equal(Math.max(...tip.geometry().positions), 5_400_006.0625);
});

test('strokes, tools, shattering and uniting give the right volumes', () => {
  const cube = kerf.box([0, 0, 0], [2, 2, 2]);
  near(sum(volumes(cube.carve({points: [[-1, 1, 0], [3, 1, 0]], along: [0, 0, 1], width: 0.5}))), 6);
  near(volumes(cube.split(kerf.box([1, 1, 1], [3, 3, 3]), {keep: 'outside'}))[0], 7);
  near(volumes(cube.split(kerf.cylinder([1, -1, 1], [1, 3, 1], 0.5, 200), {keep: 'inside'}))[0], Math.PI / 2, 1e-3);
  const fragments = cube.shatter({count: 9, impact: [0, 0, 0]});
  assert.equal(new Set(fragments.pieces.map(piece => piece.site)).size, 9);
  near(sum(volumes(fragments)), 8);
  const shifted = WEDGE.positions.map((value, k) => value + (k % 3 === 0 ? 3 : 0));
  near(kerf.prepare({positions: [...WEDGE.positions, ...shifted], indices: [...WEDGE.indices, ...WEDGE.indices.map(v => v + 4)]}).unite().volume, 67.5);
  near(cube.mass().inertia[0][0], 16 / 3);
  assert.deepEqual(cube.hulls().map(hull => hull.points.length), [24]);
});

test('a track places copies and end pieces, and answers questions', () => {
  const track = kerf.track({knots: [{position: [0, 0, 0]}, {position: [0, 0, 40]}, {position: [0, 0, 100]}]});
  near(track.distanceOfKnot(1), 40);
  near(track.nearest([7, 3, 62]), 62);
  assert.throws(() => track.distanceOfKnot(3), /knot/);
  const wedge = kerf.prepare(WEDGE);
  const {shape} = wedge.bend(track, {fit: 'tile', copies: 'rigid', count: 3, spacing: 1, start: wedge, end: wedge});
  near(kerf.prepare(shape.geometry()).volume, 5 * 36);
});

test('a banked track leans into its bends', () => {
  const knots = [[9, 0, 0], [0, 0, 9], [-9, 0, 0], [0, 0, -9]].map(position => ({position}));
  assert.ok(kerf.track({knots, closed: true, bank: 9}).frameAt(0).up[0] < -0.3);
});

test('a swept outline is a solid that can be cut', () => {
  const square = size => [[-size, -size], [size, -size], [size, size], [-size, size]];
  const track = kerf.track({knots: [{position: [0, 0, 0]}, {position: [0, 10, 0]}]});
  const {shape, tooTight} = kerf.sweep([square(2), square(1)], track, {to: 0.5});
  assert.equal(tooTight, false);
  const [above, below] = volumes(kerf.prepare(shape.geometry()).cut(HALFWAY)).sort((a, b) => a - b);
  near(above, 24);
  near(below, 36);
  assert.throws(() => kerf.sweep([[[0, 0], [1, 1], [1, 0], [0, 1]]], track), KerfError);
});

test('a bent shape follows its track and can be cut after repair', () => {
  const track = kerf.track({knots: [{position: [0, 0, 0]}, {position: [100, 0, 0]}]});
  near(track.frameAt(track.length / 4).position[0], 25);
  const {shape, tooTight} = kerf.prepare(WEDGE).bend(track, {t: 0.5, offset: [0, 2]});
  assert.equal(tooTight, false);
  assert.throws(() => shape.cut(HALFWAY), /not been repaired/);
  const {centre} = shape.repair().mass();
  near(centre[0], 51.5);
  near(centre[1], 3.5);
});

test('bad input names its cause', async () => {
  const shape = kerf.prepare(WEDGE);
  for (const [work, message] of [
    [() => kerf.prepare({}), /no positions/],
    [() => kerf.prepare({...WEDGE, indices: [0, 1, 9]}), /index 9/],
    [() => kerf.prepare({...WEDGE, indices: [0, 1, -1]}), /triangles/],
    [() => kerf.prepare({...WEDGE, indices: [0, 1]}), /indices has 2 numbers/],
    [() => kerf.prepare({positions: 'abc'}), /typed array/],
    [() => shape.cut({normal: [0, 0, 0], distance: 0}), /normal/],
    [() => shape.cut({normal: [0, 1], distance: 0}), /three coordinates/],
    [() => shape.cut({normal: [0, 1, 0]}), /finite/],
    [() => shape.cut(HALFWAY, {keep: 'left'}), /both, above, below/],
    [() => shape.shatter({count: 1e12}), /memory/],
    [() => kerf.track({knots: []}), /knots/],
  ]) assert.throws(work, error => error instanceof KerfError && message.test(error.message), `${work}`);
  await assert.rejects(kerf.prepareInWorker({...WEDGE, positions: WEDGE.positions.with(0, NaN)}), /vertex 0/);
  shape[Symbol.dispose]();
  shape.dispose();
  assert.throws(() => shape.volume, /disposed/);
});

test('a worker prepares the same shape, while this thread goes on', async () => {
  const open = {...WEDGE, indices: WEDGE.indices.subarray(3)};
  let turns = 0;
  const timer = setInterval(() => ++turns, 1);
  const shape = await kerf.prepareInWorker(open).finally(() => clearInterval(timer));
  assert.ok(turns > 0);
  assert.deepEqual(shape.repairs, kerf.prepare(open).repairs);
  assert.deepEqual(shape.cut(HALFWAY).pieces[0].geometry(), kerf.prepare(open).cut(HALFWAY).pieces[0].geometry());
});

test('the library runs inside a worker', async () => {
  const source = `import('kerf').then(async ({load}) =>
    require('node:worker_threads').parentPort.postMessage((await load()).box([0, 0, 0], [1, 2, 3]).volume))`;
  near((await once(new Worker(source, {eval: true}), 'message'))[0], 6);
});

for (const [way, free] of [
  ['dispose', async pieces => pieces.forEach(piece => piece.dispose())],
  ['the collector', () => new Promise(resolve => setTimeout(() => resolve(globalThis.gc())))],
]) {
  test(`${way} gives memory back`, async () => {
    const ball = kerf.ball([0, 3, 0], 1, 300), sizes = [];
    for (let round = 0; round < 60; ++round) {
      await free(ball.cut(HALFWAY).pieces);
      sizes.push(kerf.memorySize);
    }
    assert.equal(sizes.at(-1), sizes[10]);
  });
}

for (const page of ['javascript.md', 'README.md']) {
  test(`the examples of ${page} run, and print what their comments say`, () => {
    const blocks = [...readFileSync(page, 'utf8').matchAll(/```js\n(.*?)```/gs)].map(match => match[1]).join('');
    const given = `import {TorusGeometry, Mesh, Plane, Scene, Vector3} from 'three';
      const model = new Mesh(new TorusGeometry()), scene = new Scene(), plane = new Plane(new Vector3(0, 1, 0));`;
    const source = page === 'README.md' ? `${given}${blocks}console.log(scene.children.length); // 2` : blocks;
    const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', source], {encoding: 'utf8'});
    const promised = [...source.matchAll(/console\.log.*\/\/ (.*)/g)].map(match => match[1]);
    assert.deepEqual(printed.trim().split('\n'), promised);
  });
}
