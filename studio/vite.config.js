import { defineConfig } from 'vite';

// The studio imports "gumption" as any program would, so it is built after the library.
export default defineConfig({
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../dist/studio',
    emptyOutDir: true,
    assetsDir: '',
    chunkSizeWarningLimit: 4000,
    license: { fileName: 'licences.md' },
    rolldownOptions: { checks: { moduleLevelDirective: false, ineffectiveDynamicImport: false, pluginTimings: false } },
  },
});
