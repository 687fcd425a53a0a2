import { config } from 'zod';

// Otherwise zod tries `new Function`, which the page's security policy forbids. Import this before Gumption.
config({ jitless: true });
