import { config } from 'zod';

// Otherwise Zod tries `new Function` as a schema is made, which a strict Content-Security-Policy reports.
// A module that makes a schema imports this first, or imports rules/shape.ts, which does.
config({ jitless: true });
