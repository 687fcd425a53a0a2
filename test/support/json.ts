/** As a save or a message comes back after being stored or sent. */
export const throughJson = (data) => JSON.parse(JSON.stringify(data));
