/** The body of a packed batch. */
export const packBatch = (ids, actions) =>
  Buffer.concat([Buffer.from(ids.join('').replaceAll('-', ''), 'hex'), Buffer.from(actions)]);
