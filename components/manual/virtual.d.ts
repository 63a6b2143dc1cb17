/** Made by scripts/manual.ts. */
declare module 'virtual:manual' {
  const manual: import('./types.ts').Manual;
  export default manual;
}
