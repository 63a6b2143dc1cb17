import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { manual } from './scripts/manual.ts';
import { singleFileWorklet } from './scripts/single-file-worklet.ts';
import { thirdPartyNotices } from './scripts/third-party-notices.ts';

// Recordings keep their names, so that the command line can read the app's copy of them.
const output = {
  assetFileNames: ({ names }: { names: string[] }): string =>
    names[0]?.endsWith('.flac') ? 'audio/[name][extname]' : 'assets/[name]-[hash][extname]',
};

export default defineConfig({
  // Relative URLs let the app live under any path.
  base: './',
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
    // A published study is the second entry, and takes from the app the files that the manifest lists for it.
    manifest: 'build-manifest.json',
    rolldownOptions: { input: ['index.html', 'components/online/main.ts'], output },
  },
  worker: { format: 'es', plugins: () => [singleFileWorklet()], rolldownOptions: { output } },
  plugins: [
    manual(),
    thirdPartyNotices(),
    VitePWA({
      injectRegister: false,
      manifest: {
        name: 'Basilar',
        short_name: 'Basilar',
        description: 'A real-time cochlear-implant strategy simulator.',
        theme_color: '#0a6b73',
        background_color: '#f4f5f4',
        icons: [192, 512].map((size) => ({
          src: `icon-${size}.png`,
          sizes: `${size}x${size}`,
          type: 'image/png',
        })),
      },
      workbox: {
        globPatterns: ['**/*'],
        // The reader of SOFA files is as large as the rest of the app, so it is kept only once it is used.
        globIgnores: ['**/hdf5_hl-*.js'],
        runtimeCaching: [{ urlPattern: /\/hdf5_hl-[^/]*\.js$/, handler: 'CacheFirst' }],
        maximumFileSizeToCacheInBytes: 8e6,
        inlineWorkboxRuntime: true,
        // Every route is in the URL's fragment, so no other address stands for the page.
        navigateFallback: null,
        // The first visit then works offline too, without a reload.
        clientsClaim: true,
      },
    }),
  ],
});
