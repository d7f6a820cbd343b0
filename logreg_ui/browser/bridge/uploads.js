// Holds a copy of each upload while the page is open, to give to a server that has lost it.

const LARGEST = 32 * 2 ** 20; // bytes

/** By digest. @type {Map<string, Promise<Blob | null>>} */
const copies = new Map();

/** One of a session's files. @param {string} session @param {string} name */
export const privateFile = (session, name) =>
  fetch(new URL(`../../private/${session}/${name}`, import.meta.url));

/** @param {string} session @param {string} ref */
async function keepCopy(session, ref) {
  const copy = privateFile(session, ref)
    .then((reply) => (reply.ok ? reply.blob() : null))
    .catch(() => null);
  copies.set(ref, copy);
  if (!(await copy)) copies.delete(ref);
}

/** Returns a file in base64 if the server needs one. @param {Answer} answer */
export async function exchange({ session, uploads }) {
  for (const { ref, size } of uploads)
    if (size !== null && size <= LARGEST && !copies.has(ref)) keepCopy(session, ref);
  const lost = uploads.find(({ ref, size }) => size === null && copies.has(ref));
  const copy = lost && (await copies.get(lost.ref));
  if (!copy) return null;
  const reader = new FileReader();
  await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(copy));
  return String(reader.result).split(",")[1];
}
