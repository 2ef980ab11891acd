// The WebAssembly, which lies beside the built scripts.

/**
 * @param {string | URL} address  Bundlers know the default's form, and so take the file along.
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compileEngine(address = new URL("./ponghauki.wasm", import.meta.url)) {
  try {
    return await WebAssembly.compile(await read(address));
  } catch (cause) {
    throw new Error(`the engine could not be loaded from ${address}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/**
 * @param {string | URL} address
 * @returns {Promise<BufferSource>}
 */
async function read(address) {
  // Node fetches no file, and an import of its modules would trouble a bundler.
  const files = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^https?:/.test(String(address))) return files.readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
