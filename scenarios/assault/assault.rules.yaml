# Soldiers, and enemies who stay put. Their fire is counted in `hits`, and kills nobody.
include: ../common/doors.rules.yaml
hz: 20
ticks: 40000
tactics: { range: 60 }

level:
  file: compound.txt
  spawn: { '@': soldier, S: soldier, E: enemy, G: goal }

attributes:
  hits: { min: 0 }
  arrived: { type: boolean }

actions:
  shoot:
    target: [soldier, enemy]
    cooldown: 0.5s
    requires: [clearLine(target)]
    effects: { target.hits: target.hits + 1 }
  report:
    effects: { arrived: true }

kinds:
  goal: { size: 1 }
  soldier:
    look: { icon: soldier, colour: blue, values: hits }
    speed: 4
    abilities: [ladder, swim]
    attributes: { hits: 0, arrived: false, crouched: false }
    can: [shoot, report, open]
    knows: [enemy, goal]
    sight: { range: 0 }
  enemy:
    look: { icon: enemy, colour: red, values: hits }
    attributes: { hits: 0 }
    can: [shoot]
    sight: { range: 60, forget: 0s }
    brain:
      priority: [{ shoot: soldier }, idle]
