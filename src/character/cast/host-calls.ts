/** The methods by which a host changes a cast. */
export const HOST_CALLS = [
  'observe',
  'slide',
  'drive',
  'launch',
  'noise',
  'press',
  'perform',
  'finish',
  'endTick',
  'add',
  'remove',
  'send',
  'order',
  'tell',
  'say',
  'replaceTree',
] as const;
