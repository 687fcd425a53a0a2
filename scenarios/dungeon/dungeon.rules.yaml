# The hero, the ogre and their weapons. Each dungeon scenario adds the ogre's brain.
include: ../common/doors.rules.yaml
hz: 20
tile: 1
ticks: 3000

level:
  file: two-halls.xml
  spawn:
    '@': hero
    Hero: { kind: hero, health: $CurrentHealth, energy: $CurrentEnergy }
    Player: hero
    PlayerStart: hero
    player-start: hero
    O: ogre
    Ogre: { kind: ogre, health: $CurrentHealth, energy: $CurrentEnergy }

player: hero
place:
  ogre: { apart: true, steps: [15, 60] }
  hero: { from: ogre, apart: true, steps: [15, 60] }
won: count(ogre) == 0
lost: count(hero) == 0

attributes:
  health: { min: 0 }
  energy:
    min: 0
    max: 100
    drift: { by: 10, while: not moving and not acting }

actions:
  strike:
    target: [hero, ogre]
    reach: 1.5
    cooldown: 1s
    effects: { target.health: target.health - 3 }
  shoot:
    target: hero
    reach: 10
    cooldown: 1s
    requires: [energy >= 50, clearLine(target)]
    effects: { energy: energy - 50, target.health: target.health - 4 }

kinds:
  ogre:
    look: { icon: ogre, bars: [health, energy] }
    speed: 3
    solid: true
    abilities: [ladder, swim]
    attributes: { health: 100, energy: 100 }
    can: [strike, shoot]
    gone: health == 0

  hero:
    speed: 5
    solid: true
    abilities: [ladder, swim]
    attributes: { health: 500, energy: 100 }
    can: [strike, open]
    gone: health == 0
    knows: [ogre]
    controls:
      seq:
        - steer
        - { when: key(strike), do: { strike: ogre } }
    brain: # the stand-in, who plays when there are no inputs
      steps:
        - until: inRoom(self, ogre) or distance(ogre) < 3
          do: { chase: ogre }
          timeout: 2min
        - for: 'chance(0.35) ? random(0.2, 1.5) : random(8, 20)' # a feint, or a fight
          do:
            priority: [{ strike: ogre }, { chase: ogre }]
        - timeout: 30s
          do: { leave: ogre.home }
        - wait: random(1, 8)
