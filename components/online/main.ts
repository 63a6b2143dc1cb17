// The entry of a published site. It must import nothing of the researcher's pages.
import { config } from 'zod';
import '../shared/theme.css';

// The site's policy forbids eval, which zod would try as soon as a schema is made.
config({ jitless: true });
void import('./study-site.ts');
