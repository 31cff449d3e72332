// Undoes page_pack: signs for the vowels, base64, and gzip.

const PACKING = { signs: "!#$%()*,;?^~", vowels: "aeiouyAEIOUY" };

/** @param {string} packed @returns {Promise<any>} */
function unpack(packed) {
  const digits = packed.replace(/[^\w+/=]/g, (sign) => PACKING.vowels[PACKING.signs.indexOf(sign)]);
  const binary = atob(digits);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const zipped = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).json();
}
