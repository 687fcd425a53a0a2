summary: Twenty villagers keep themselves fed and rested for thirty days, by planning over whatever the rules offer.
include: ../common/doors.rules.yaml
hz: 10
ticks: 60000 # a day is 2,000 ticks

level:
  file: village.txt
  spawn: { '@': villager, V: villager, f: food, b: bed }

place:
  villager: { count: 20 }
  food: { from: villager, count: 8, atLeast: 4, steps: [3, 25] }
  bed: { from: villager, count: 20, steps: [3, 25] }
deal:
  hunger: { to: villager, between: [0, 40] }
  tiredness: { to: villager, between: [0, 40] }
  appetite: { to: villager, between: [0.7, 1.4] }
won: time >= 30 * 200
lost: some(villager, it.hunger >= 90 or it.tiredness >= 90)

attributes:
  hunger: { min: 0, max: 100, drift: 0.5 }
  tiredness: { min: 0, max: 100, drift: 0.3 }
  appetite: { min: 0, default: 1 }
  portions: { min: 0, max: 6, drift: 0.05 }

actions:
  eat:
    reach: touch
    duration: 3s
    requires: [{ that: target.portions >= 1, need: there must be some left }]
    effects: { hunger: hunger - 60, target.portions: target.portions - 1 }
  sleep:
    reach: touch
    duration: 20s
    effects: { tiredness: 0 }

kinds:
  food: { size: 0.6, offers: eat, capacity: 3, attributes: { portions: 6 }, look: { bars: portions, label: false } }
  bed: { offers: sleep }
  villager:
    look: { bars: [hunger, tiredness] }
    speed: 2.5
    can: all
    attributes: { hunger: 0, tiredness: 0, appetite: 1 }
    sight: { range: 5, forget: never, every: 10 }
    familiar: 25
    motives:
      fed: { keep: hunger < 90, start: 60, stop: 20, curve: square, weight: appetite }
      rested: { keep: tiredness < 90, start: 65, stop: 15 }
    brain:
      priority:
        - satisfy
        - steps: [{ wait: 'random(5, 20)' }, { roam: { steps: 6, speed: 1 } }]
