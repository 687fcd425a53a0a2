summary: Villagers who grow hungry and tired, and plan for themselves when to eat and when to sleep.
hz: 10
ticks: 3000

level:
  file: villager.txt
  spawn: { V: villager, f: table, b: bed }

lost: some(villager, it.hunger >= 100 or it.tiredness >= 100)

deal: # so that they do not all want the same thing at once
  hunger: { to: villager, between: [20, 60] }
  tiredness: { to: villager, between: [10, 60] }

attributes:
  hunger: { min: 0, max: 100, drift: 1.5 }
  tiredness: { min: 0, max: 100, drift: 0.8 }

actions:
  eat:
    target: table
    reach: touch
    duration: 3s
    effects: { hunger: hunger - 60 }
  sleep:
    target: bed
    reach: touch
    duration: 8s
    effects: { tiredness: 0 }

kinds:
  table:
    look: food
    capacity: 3
  bed: {}
  villager:
    speed: 2.5
    attributes: { hunger: 0, tiredness: 0 }
    can: all
    sight: { range: 6, forget: never }
    knows: [table, bed]
    motives: # "satisfy" finds the actions that keep each bound
      fed: { keep: hunger < 100, start: 60, stop: 20 }
      rested: { keep: tiredness < 100, start: 65, stop: 15 }
    brain:
      priority:
        - satisfy
        - steps:
            - roam: { steps: 8, speed: 1.2 }
            - wait: random(1, 4)
