/** The parts of a scenario that give it doors. */
export const DOOR_RULES = {
  attributes: { state: { values: ['closed', 'open'] }, locked: { type: 'boolean' as const } },
  actions: {
    open: {
      target: 'door',
      reach: 'touch' as const,
      requires: ["target.state == 'closed'"],
      verify: [{ that: 'not target.locked', else: 'It is locked.' }],
      effects: { 'target.state': 'open' },
    },
  },
};

export const DOOR_KIND = {
  size: 1,
  attributes: { state: 'closed', locked: false },
  blocks: "state == 'closed'",
  openWith: 'open',
};
