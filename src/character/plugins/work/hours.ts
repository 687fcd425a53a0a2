export const HOURS = 24;
