summary: Three brawlers circle the hero, and take turns to throw a punch that he can see coming.

level:
  file: brawler.txt
  spawn: { '@': hero, b: brawler }

player: hero
won: not exists(brawler)
lost: not exists(hero)

attributes:
  health: { min: 0, default: 1 }

actions:
  slash:
    target: brawler
    reach: 1.8
    requires: clearLine(target)
    windup: 0.15s
    recover: 0.4s
    effects: { target.health: target.health - 1 }
    hit: { damage: 1, stun: 0.2s, knockback: 0.8 }
  punch:
    target: hero
    reach: 1.6
    requires: clearLine(target)
    windup: 0.5s # the player's time to step away
    recover: 0.6s
    effects: { target.health: target.health - 1 }
    hit: { damage: 1, knockback: 0.6 }

kinds:
  fighter:
    solid: true
    sight: { range: 14, forget: never }
    gone: health <= 0
  brawler:
    is: fighter
    look: orc
    team: gang
    speed: 3.5
    attributes: { health: 6 }
    can: punch
    brain:
      priority:
        - seq:
            - chooseTarget
            - priority:
                - seq:
                    - takeTurn: { target: target, most: 2 } # how many attack at once
                    - priority:
                        - punch: target
                        - chase: { target: target, within: 1.2 }
                - orbit: { target: target, radius: 3.5, speed: 2.5 }
        - steps:
            - roam: { speed: 1.5 }
            - wait: 1s
  hero:
    is: fighter
    team: heroes
    speed: 5
    attributes: { health: 10 }
    can: slash
    knows: brawler
    brain: # the stand-in, who plays until you steer
      seq:
        - chooseTarget
        - priority:
            - slash: target
            - chase: { target: target, within: 1.4 }
    controls:
      priority:
        - steps: [{ con: key(attack) }, { slash: enemy }]
        - steer
