export const SCENARIO_VERSION = 1;

/** The greatest speed, and the greatest range of sight. */
export const LARGEST_STAT = 1000;
