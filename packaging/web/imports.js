// The functions that the program imports from the page. Emscripten links them in, and page.js supplies Module.page.
addToLibrary({
  page_fail: reason => Module.page.fail(UTF8ToString(reason)),
  page_download: name => Module.page.download(UTF8ToString(name)),
  page_pick_files: () => Module.page.pickFiles(),
  page_copy_link: fragment => Module.page.copyLink(UTF8ToString(fragment)),
  page_driver_name: (name, size) => stringToUTF8(Module.page.driverName, name, size),
});
