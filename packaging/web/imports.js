// The functions that the program imports from the page; see src/support/page_web.cpp. Emscripten links them in,
// and page.js supplies Module.requests.
addToLibrary({
  page_ask: (request, name, bytes, size) => {
    let answer;
    let isError = false;
    try {
      answer = Module.requests[UTF8ToString(request)](UTF8ToString(name), HEAPU8.slice(bytes, bytes + size));
    } catch (error) {
      answer = /** @type {Error} */ (error).message;
      isError = true;
    }
    if (answer === null || answer === undefined) return -1;
    Module.answer = {bytes: typeof answer === 'string' ? new TextEncoder().encode(answer) : answer, isError};
    return Module.answer.bytes.length;
  },

  page_take_answer: address => {
    const {answer} = Module;
    delete Module.answer;
    if (answer) HEAPU8.set(answer.bytes, address);
    return answer?.isError;
  },
});
