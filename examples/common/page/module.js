// Loads a WebAssembly module that module.cmake has built, and gives its exports.
export async function loadModule(file) {
  // The C library asks the system only to print why it is about to abort.
  const system = new Proxy({}, {
    get: (_, name) => () => {
      throw new Error(`${file} stopped, in ${name}`);
    },
  });
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file}: ${response.status} ${response.statusText}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { wasi_snapshot_preview1: system });
  instance.exports._initialize();
  return instance.exports;
}
