// Runs the converter on one file, for converter.js. It answers 'started', and then with the GLB or with a fault's cause.
'use strict';

onmessage = async ({data: {name, bytes, files}}) => {
  const load = async () => {
    importScripts(files['kerf-convert.js']);
    return createKerfConverter({printErr: console.info, locateFile: () => files['kerf-convert.wasm']});
  };
  const module = await load().catch(reportError);
  if (!module) return;
  postMessage('started');
  try {
    module.FS.writeFile(name, bytes);
    const isConverted = module.ccall('kerf_convert', 'boolean', ['string', 'string'], [name, '/result']);
    const result = module.FS.readFile('/result');
    postMessage(isConverted ? result : new TextDecoder().decode(result));
  } catch {
    postMessage('the file is damaged, so that its reader crashed');
  }
};
