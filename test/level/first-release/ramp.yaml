level: { file: ramp.tmx, spawn: { Frog: frog, Goal: goal } }
kinds:
  goal: { size: 0.5 }
  frog: { size: [0.6, 0.8], physics: { high: 1, wide: 2 }, knows: [goal], brain: { goTo: goal } }
