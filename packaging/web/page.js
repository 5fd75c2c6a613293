// Loads the program, and connects it to what a page has instead of a desktop: downloads, uploads, storage and links.
'use strict';

const element = id => document.getElementById(id);

function fail(reason) {
  element('message').textContent = reason;
  element('progress').hidden = true;
  element('cover').hidden = false;
}

// Returns the name of the graphics driver, or null without WebGL 2 or its floating-point targets.
function probeDriver() {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl || !(gl.getExtension('EXT_color_buffer_float') || gl.getExtension('EXT_color_buffer_half_float'))) return null;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const name = gl.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

// The bytes are fetched here, and not streamed into the compiler, because that needs a content type from the host.
function fetchProgram() {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const refuse = () => reject(new Error('kerf.wasm could not be fetched. Serve this folder with a web server.'));
    request.open('GET', 'kerf.wasm');
    request.responseType = 'arraybuffer';
    request.onprogress = event => { if (event.lengthComputable) element('progress').value = event.loaded / event.total; };
    request.onload = () => request.status === 200 ? resolve(request.response) : refuse();
    request.onerror = refuse;
    request.send();
  });
}

// The config folder is kept in IndexedDB. Where a browser refuses that, it lasts only as long as the page.
async function mountFolders({FS, IDBFS}) {
  for (const folder of ['/config', '/downloads', '/uploads']) FS.mkdir(folder);
  FS.chdir('/downloads');
  FS.mount(IDBFS, {autoPersist: true}, '/config');
  if (await new Promise(resolve => FS.syncfs(true, resolve))) FS.unmount('/config');
}

// Empties a folder, and returns its files as pairs of a name and bytes.
function takeFiles(FS, folder) {
  return FS.readdir(folder).filter(name => !name.startsWith('.')).flatMap(name => {
    const path = `${folder}/${name}`;
    const isFolder = FS.isDir(FS.stat(path).mode);
    const files = isFolder ? takeFiles(FS, path) : [[name, FS.readFile(path)]];
    isFolder ? FS.rmdir(path) : FS.unlink(path);
    return files;
  });
}

// Files that belong together, such as an OBJ and its textures, go out as one zip.
function download(FS, stem) {
  const files = takeFiles(FS, '/downloads');
  const link = document.createElement('a');
  link.download = files.length === 1 ? files[0][0] : `${stem}.zip`;
  link.href = URL.createObjectURL(new Blob([files.length === 1 ? files[0][1] : fflate.zipSync(Object.fromEntries(files))]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// A browser keeps the clipboard from pages that are not served securely, and then the user copies the link.
async function copyLink(fragment) {
  const address = new URL(`#${fragment}`, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
  } catch {
    prompt('Copy this link:', address);
  }
}

// Files that arrive together share a folder, so that a model finds its materials, textures and buffers.
async function upload(kerf, files) {
  const {FS} = kerf.module;
  const folder = `/uploads/${FS.readdir('/uploads').length - 1}`;
  FS.mkdir(folder);
  for (const file of files) FS.writeFile(`${folder}/${file.name}`, new Uint8Array(await file.arrayBuffer()));
  const main = files.filter(file => !/\.(mtl|bin|png|jpe?g|bmp|tga)$/i.test(file.name));
  for (const file of main.length > 0 ? main : files.slice(0, 1)) kerf.call('kerf_open_file', `${folder}/${file.name}`);
}

// The address is cleared afterwards, so that a reload does not lead back to the link's step.
function followLink(kerf) {
  if (location.hash.length < 2) return;
  const fields = [...new URLSearchParams(location.hash.slice(1, 1000))].map(field => field.join('='));
  kerf.call('kerf_open_link', fields.join('&'));
  history.replaceState(null, '', location.pathname + location.search);
}

function listen(kerf) {
  const take = files => upload(kerf, files).catch(error => alert(`The files could not be read: ${error.message}`));
  addEventListener('dragover', event => event.preventDefault());
  addEventListener('drop', event => {
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
  element('picker').addEventListener('change', event => {
    take([...event.target.files]).then(() => { event.target.value = ''; });
  });
  addEventListener('hashchange', () => followLink(kerf));
  addEventListener('contextmenu', event => event.preventDefault());
  document.addEventListener('visibilitychange', () => { if (document.hidden) kerf.call('kerf_save_state'); });
  element('canvas').addEventListener('webglcontextlost', () => fail('The graphics driver was reset. Reload the page to go on.'));
}

// SDL takes every key, so those that belong to the browser are kept from it.
function keepBrowserKeys(event) {
  const isReload = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'r';
  if (isReload || ['F5', 'F11', 'F12'].includes(event.key)) event.stopImmediatePropagation();
}

// A fault that the program cannot catch, such as running out of memory, also ends up on the cover.
function runFrames(module, program) {
  try {
    if (module._kerf_run_frame(program)) requestAnimationFrame(() => runFrames(module, program));
  } catch (error) {
    fail(`Kerf has stopped: ${error.message}. Reload the page to go on from the last save.`);
    throw error;
  }
}

async function start() {
  const driverName = probeDriver();
  if (driverName === null) {
    return fail('Kerf needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, or try a current Chrome, Firefox or Safari.');
  }
  addEventListener('keydown', keepBrowserKeys, true);
  const page = {driverName, fail, copyLink, pickFiles: () => element('picker').click(), download: stem => download(module.FS, stem)};
  const module = await createKerf({canvas: element('canvas'), wasmBinary: await fetchProgram(), page, printErr: text => console.info(text)});
  await mountFolders(module);
  element('message').textContent = 'Growing the fruit';
  await new Promise(resolve => setTimeout(resolve, 30));

  const program = module.ccall('kerf_start', 'number');
  if (!program) return;
  const call = (name, ...texts) => module.ccall(name, 'string', ['number', ...texts.map(() => 'string')], [program, ...texts]);
  const kerf = {module, call, report: () => JSON.parse(call('kerf_report'))};
  listen(kerf);
  followLink(kerf);
  element('cover').hidden = true;
  runFrames(module, program);
  element('canvas').focus();
  window.kerf = kerf;
}

start().catch(error => fail(`Kerf could not start: ${error.message}`));
