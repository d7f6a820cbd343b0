// Holds a copy of each upload while the page is open, to give to a server that has lost it.

const LARGEST = 32 * 2 ** 20; // bytes

/** By digest. @type {Map<string, Promise<Blob | null>>} */
const copies = new Map();

/** One of a session's files. @param {string} session @param {string} name */
export const privateFile = (session, name) =>
  fetch(new URL(`../../private/${session}/${name}`, import.meta.url));

/** Returns the file in base64 if the server needs it. @param {Answer} answer */
export async function exchange({ session, upload }) {
  if (!upload) return null;
  if (upload.size !== null) {
    if (upload.size > LARGEST || copies.has(upload.ref)) return null;
    const copy = privateFile(session, upload.ref)
      .then((reply) => (reply.ok ? reply.blob() : null))
      .catch(() => null);
    copies.set(upload.ref, copy);
    if (!(await copy)) copies.delete(upload.ref);
    return null;
  }
  const copy = await copies.get(upload.ref);
  if (!copy) return null;
  const reader = new FileReader();
  await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(copy));
  return String(reader.result).split(",")[1];
}
