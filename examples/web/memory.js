// Reads arrays from the memory of racer.wasm.

/** The demo::Bytes at `address`, as a typed array of that `Kind`. It lasts until the module is next called to work. */
export function arrayAt(module, address, Kind) {
  const [data, size] = new Uint32Array(module.memory.buffer, address, 2);
  return new Kind(module.memory.buffer, data, size / Kind.BYTES_PER_ELEMENT);
}
