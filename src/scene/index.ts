export { mix, type MixOptions, type Mixture } from './mix.ts';
export { LEAD_IN_SECONDS } from './scene.ts';
