// As much of a page as the studio's files need, so that they can be tested in Node. Import it before them.
Object.assign(globalThis, {
  window: { setTimeout: (job, ms) => setTimeout(job, ms).unref() },
  document: { body: { dataset: { folder: '' } } },
});
