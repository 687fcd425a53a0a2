level: { file: yard.tmx, spawn: { Guard: guard, Goal: goal } }
kinds:
  goal: { size: 0.5 }
  guard: { size: 0.8, knows: [goal], brain: { goTo: goal } }
