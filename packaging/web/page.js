// Loads the program, and connects it to what a page has instead of a desktop: downloads, uploads, storage and links.
'use strict';

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {unknown} error */
const messageOf = error => error instanceof Error ? error.message : String(error);

/** @param {string} reason */
function fail(reason) {
  element('message').textContent = reason;
  element('progress').hidden = true;
  element('cover').hidden = false;
}

/**
 * Returns the name of the graphics driver, or null without WebGL 2 or its floating-point targets.
 * @returns {string | null}
 */
function probeDriver() {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl || !(gl.getExtension('EXT_color_buffer_float') || gl.getExtension('EXT_color_buffer_half_float'))) return null;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const name = gl.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

/**
 * The bytes are fetched here, and not streamed into the compiler, because that needs a content type from the host.
 * @returns {Promise<ArrayBuffer>}
 */
function fetchProgram() {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const progress = /** @type {HTMLProgressElement} */ (element('progress'));
    const refuse = () => reject(new Error('The program could not be fetched. Serve this folder with a web server, and reload the page.'));
    request.open('GET', FILES['kerf.wasm']);
    request.responseType = 'arraybuffer';
    request.onprogress = event => { if (event.lengthComputable) progress.value = event.loaded / event.total; };
    request.onload = () => request.status === 200 ? resolve(request.response) : refuse();
    request.onerror = refuse;
    request.send();
  });
}

/**
 * These folders exist only in memory.
 * @param {KerfFileSystem} FS
 */
async function makeFolders(FS) {
  for (const folder of ['/config/autosaves', '/downloads', '/uploads']) FS.mkdirTree(folder);
  FS.chdir('/downloads');
  for (const {path, bytes, time} of await readStorageOfRelease0_2()) {
    FS.writeFile(path, bytes);
    FS.utime(path, time, time);
  }
}

/**
 * Empties a folder, and returns its files.
 * @param {KerfFileSystem} FS
 * @param {string} folder
 * @returns {[name: string, bytes: Uint8Array][]}
 */
function takeFiles(FS, folder) {
  return FS.readdir(folder).filter(name => name !== '.' && name !== '..').flatMap(name => {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) {
      const files = takeFiles(FS, path);
      FS.rmdir(path);
      return files;
    }
    const bytes = FS.readFile(path);
    FS.unlink(path);
    return [[name, bytes]];
  });
}

/**
 * Files that belong together, such as an OBJ and its textures, go out as one zip. Returns the download's name.
 * @param {KerfFileSystem} FS
 * @param {string} stem
 */
function download(FS, stem) {
  const files = takeFiles(FS, '/downloads');
  const link = document.createElement('a');
  link.download = files.length === 1 ? files[0][0] : `${stem}.zip`;
  link.href = URL.createObjectURL(new Blob([files.length === 1 ? files[0][1] : fflate.zipSync(Object.fromEntries(files))]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return link.download;
}

/**
 * Lists what the program may ask of the page; see src/support/page.hpp.
 * @param {KerfFileSystem} FS
 * @param {BoardStorage} boards
 * @param {Converter} converter
 * @param {BusyNotice} busy
 * @param {string} driverName
 * @returns {Record<string, PageRequest>}
 */
function requestsFor(FS, boards, converter, busy, driverName) {
  const phone = matchMedia('(max-width: 599px) and (orientation: portrait), (max-height: 480px) and (pointer: coarse)');
  /** @param {Uint8Array} bytes */
  const text = bytes => new TextDecoder().decode(bytes);
  /** @type {ReturnType<BoardStorage['takeFetched']>} */
  let beingRead = null;
  return {
    ...videoRequests(),
    ...converter.requests(),
    fail,
    driverName: () => driverName,
    download: stem => download(FS, stem),
    pickFiles: () => element('picker').click(),
    isPhone: () => phone.matches ? '' : null,
    showProgress: (fraction, doing) => busy.report(text(doing), Number(fraction)),
    readConfig,
    writeConfig,
    records: () => JSON.stringify(Object.fromEntries(boards.records())),
    boardBeforeReload: () => boards.boardBeforeReload,
    fetchBoard: id => boards.fetch(id) && '',
    readRecord: () => (beingRead = boards.takeFetched())?.record,
    readBlob: name => beingRead?.blobs.get(name),
    blobSize: name => boards.blobSize(name)?.toString(),
    addBlob: (name, bytes) => boards.addBlob(name, bytes),
    writeRecord: (id, bytes) => boards.writeRecord(id, text(bytes)),
    removeRecords: (_, ids) => void boards.removeRecords(JSON.parse(text(ids))),
    isWriting: () => boards.isWriting() ? '' : null,
    failure: () => boards.failure(),
  };
}

/**
 * Files that arrive together share a folder, so that a model finds its materials, textures and buffers. Each such folder
 * lies in one of its own, because a texture is also looked for in the folders beside its model's.
 * @param {Kerf} kerf
 * @param {File[]} files
 */
async function upload(kerf, files) {
  const {FS} = kerf.module;
  const folder = `/uploads/${FS.readdir('/uploads').length - 1}/files`;
  FS.mkdirTree(folder);
  for (const file of files) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    FS.writeFile(`${folder}/${file.name}`, bytes);
    kerf.converter.add(`${folder}/${file.name}`, bytes);
  }
  const main = files.filter(file => !/\.(mtl|bin|png|jpe?g|webp|bmp|tga)$/i.test(file.name));
  for (const file of main.length > 0 ? main : files.slice(0, 1)) kerf.call('kerf_open_file', null, `${folder}/${file.name}`);
}

/**
 * @param {Kerf} kerf
 * @param {KerfLesson} lesson
 */
function listen(kerf, lesson) {
  const picker = /** @type {HTMLInputElement} */ (element('picker'));
  /** @param {FileList | null | undefined} files */
  const take = async files => {
    const all = [...files ?? []];
    if (all.length === 1 && /\.py$/i.test(all[0].name)) return lesson.openCode(all[0]);
    return upload(kerf, all).catch(error => alert(`The files could not be read: ${messageOf(error)}`));
  };
  addEventListener('dragover', event => event.preventDefault());
  addEventListener('drop', event => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  picker.addEventListener('change', () => take(picker.files).then(() => { picker.value = ''; }));
  element('canvas').addEventListener('webglcontextlost', () => fail('The graphics driver was reset. Reload the page to go on.'));
}

/**
 * Each action is saved when it happens. Leaving adds where the pieces and the camera have got to since, and asks
 * first only if some work can be stored nowhere.
 * @param {Kerf} kerf
 * @param {BoardStorage} boards
 */
function saveOnLeaving(kerf, boards) {
  const save = () => {
    // A program that has stopped has nothing more to give, but its last writes may still be under way.
    const isStoring = !element('cover').hidden || kerf.call('kerf_save_state', 'boolean');
    return {isJournalled: boards.writeJournals(), isStoring};
  };
  boards.onBoardLost = save;
  addEventListener('pagehide', save);
  document.addEventListener('visibilitychange', () => document.hidden ? save() : boards.refresh());
  addEventListener('beforeunload', event => {
    const {isJournalled, isStoring} = save();
    if (!isJournalled && (!isStoring || !boards.failure())) event.preventDefault();
  });
}

/**
 * Returns false if the program has stopped. A fault that it cannot catch, such as running out of memory, also ends up
 * on the cover.
 * @param {Kerf} kerf
 */
function runFrame(kerf) {
  try {
    return kerf.call('kerf_run_frame', 'boolean');
  } catch (error) {
    fail(`Kerf has stopped: ${messageOf(error)}. Reload the page to go on from the last save.`);
    throw error;
  }
}

/**
 * Runs frames until `goesOn` says otherwise. Returns false if the program has stopped.
 * @param {Kerf} kerf
 * @param {BusyNotice} busy
 * @param {() => boolean} goesOn
 */
async function runFrames(kerf, busy, goesOn) {
  do {
    await new Promise(requestAnimationFrame);
    if (busy.allows(kerf.call('kerf_due_job', 'string')) && !runFrame(kerf)) return false;
  } while (goesOn());
  return true;
}

async function start() {
  const driverName = probeDriver();
  if (driverName === null) {
    return fail('Kerf needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, or try a current Chrome, Firefox or Safari.');
  }
  const module = await createKerf({canvas: element('canvas'), wasmBinary: await fetchProgram(), printErr: console.info});
  const boards = new BoardStorage();
  await Promise.all([boards.start(), makeFolders(module.FS)]);
  const converter = new Converter();
  const busy = new BusyNotice();
  module.requests = requestsFor(module.FS, boards, converter, busy, driverName);
  element('message').textContent = 'Growing the fruit';
  await new Promise(resolve => setTimeout(resolve, 30));

  const program = module.ccall('kerf_start', 'number');
  if (!program) return;
  /** @type {Kerf} */
  const kerf = {
    module,
    converter,
    call: (name, result, ...texts) => module.ccall(name, result, ['number', ...texts.map(() => 'string')], [program, ...texts]),
    report: () => JSON.parse(kerf.call('kerf_report', 'string')),
  };
  mendInput(kerf, () => element('cover').hidden && !kerf.call('kerf_due_job', 'string') && runFrame(kerf));
  if (!await runFrames(kerf, busy, () => kerf.call('kerf_is_starting', 'boolean'))) return;

  element('canvas').focus();
  const lesson = new KerfLessons.Lesson(kerf, {files: FILES, readConfig, writeConfig});
  listen(kerf, lesson);
  saveOnLeaving(kerf, boards);
  if (!runFrame(kerf)) return;
  element('cover').hidden = true;
  window.kerf = kerf;
  await runFrames(kerf, busy, () => {
    lesson.update();
    return true;
  });
}

start().catch(error => fail(`Kerf could not start: ${messageOf(error)}`));
