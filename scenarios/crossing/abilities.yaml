summary: A soldier, a giant, a dog and a bat cross one ravine, each by the best way that its body allows.
include: ../common/doors.rules.yaml

level:
  file: ravine.txt
  spawn: { '@': soldier, S: soldier, O: giant, D: dog, B: bat, G: goal }

place:
  goal: {}
  soldier: { from: goal, steps: [20, 80] }
  dog: { from: goal, steps: [20, 80] }
  bat: { from: goal, steps: [20, 80] }
  giant: { from: goal, steps: [20, 80] }
won: distance(soldier, goal) <= 3 and distance(giant, goal) <= 3 and distance(dog, goal) <= 3 and distance(bat, goal) <= 3

kinds:
  goal: { size: 1 }
  soldier:
    <<: &traveller
      solid: true
      knows: [goal]
      brain: { goTo: { to: goal, within: 2 } }
    speed: 4
    abilities: [ladder]
    can: [open]
  giant: { <<: *traveller, size: 1.8, speed: 3, abilities: [swim], look: ogre }
  dog: { <<: *traveller, size: 0.6, speed: 5, abilities: [jump] }
  bat: { <<: *traveller, size: 0.5, speed: 5, abilities: [fly], solid: false }
