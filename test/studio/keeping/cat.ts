export const CAT = `# The cat, by day.
summary: A cat.
level:   { file: yard.txt, spawn: { c: cat } }   # spaced as I like it
won: cat.hunger > 90 or time >= 60

attributes:
  hunger: {min: 0, max: 100, drift: 5}

kinds:
  cat:
    speed: 2
    attributes: { hunger: 0 }
    brain: idle # most of the day
`;

export const FILES = { 'cat.yaml': CAT, 'yard.txt': '........\n..c.....\n........\n' };
