// A step of the build: node bake.mjs SITE has SITE/racer.wasm draw its art, and writes that to SITE/art.

import fs from "node:fs";
import { WASI } from "node:wasi";
import zlib from "node:zlib";
import { arrayAt } from "./memory.js";

function bigEndian(number) {
  return Buffer.from([number >>> 24, number >>> 16, number >>> 8, number]);
}

function chunk(kind, data) {
  const body = Buffer.concat([Buffer.from(kind), data]);
  return Buffer.concat([bigEndian(data.length), body, bigEndian(zlib.crc32(body))]);
}

/** A PNG of RGBA bytes. Its rows have no filter, which is the quickest to decode. */
function png(pixels, width, height) {
  const stride = 4 * width;
  const rows = Buffer.alloc((stride + 1) * height);
  for (let y = 0; y < height; ++y) rows.set(pixels.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([bigEndian(width), bigEndian(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", zlib.deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** The module asks the system for nothing, except to print why it is about to abort. */
async function instantiate(file) {
  const system = new WASI({ version: "preview1" });
  const { instance } = await WebAssembly.instantiate(fs.readFileSync(file), system.getImportObject());
  system.initialize(instance);
  return instance.exports;
}

const site = process.argv[2];
const racer = await instantiate(`${site}/racer.wasm`);
fs.rmSync(`${site}/art`, { recursive: true, force: true });
fs.mkdirSync(`${site}/art`);
const sheets = Array.from({ length: racer.sheetCount() }, (_, index) => {
  const numbers = [...arrayAt(racer, racer.sheetLayout(index), Int32Array)];
  const sheet = numbers.splice(0, racer.addSheet.length);
  const regions = [];
  while (numbers.length > 0) regions.push(numbers.splice(0, racer.addRegion.length));
  const [, width, height] = sheet;
  const pixels = arrayAt(racer, racer.sheetPixels(index), Uint8Array);
  fs.writeFileSync(`${site}/art/${index}.png`, png(pixels, width, height));
  return { sheet, regions };
});
fs.writeFileSync(`${site}/art/sheets.json`, JSON.stringify(sheets));
