export const BATTLEFIELD = 'tactics';
