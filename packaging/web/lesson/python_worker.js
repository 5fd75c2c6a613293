// Runs Pyodide for python.js. The first message starts it, and each later one calls a function of in_page.py.

/** @type {Record<string, (...texts: string[]) => string>} */
let inPage = {};

/**
 * @param {string} folder
 * @param {Record<string, Uint8Array>} modules
 */
async function start(folder, modules) {
  // Streaming would need a content type from the host, and Pyodide would wait for ever if the fetch failed.
  WebAssembly.instantiateStreaming = async (response, imports) => {
    try {
      return await WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
    } catch (error) {
      postMessage({fault: `Python could not start: ${error}. Check the connection, and press Run.`});
      throw error;
    }
  };
  const [{loadPyodide}, {default: createPyodideModule}] = await Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]);
  const pyodide = await loadPyodide({indexURL: folder, createPyodideModule, jsglobals: {}});
  for (const [name, bytes] of Object.entries(modules)) pyodide.FS.writeFile(name, bytes);
  inPage = pyodide.pyimport('in_page');
}

onmessage = async ({data: {folder, modules, name, texts}}) => {
  try {
    postMessage({result: folder ? await start(folder, modules) : inPage[name](...texts)});
  } catch (error) {
    const cause = String(error).trim().split('\n').at(-1);
    postMessage({fault: folder ? `Python could not start: ${cause}. Check the connection, and press Run.` : `Python has stopped: ${cause}`});
  }
};
