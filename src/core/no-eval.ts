import { config } from 'zod';

// Otherwise Zod tries `new Function` as a schema is made, which a strict Content-Security-Policy reports.
// Only plugins need this: Gumption's own schemas use Zod's small build, which never tries it.
config({ jitless: true });
