# Only brains are here. Health, hit boxes and animation are the game's: see rules.ts.
hz: 60
tile: 16
level:
  spawn: { '@': hero, c: hound, g: grunt, a: archer, f: bat, b: boss }
player: hero

# What the game tells the brains.
attributes:
  phase: { default: 1 } # the boss's
  wounds: { default: 0 } # the hound's

teams:
  heroes: { enemies: [monsters] }
  monsters: { enemies: [heroes] }
  resting: { enemies: [] }

actions:
  # These two last until their animations end.
  swing: { target: adventurer, reach: 1.6, requires: clearLine(target), windup: 0.5s, ends: host, recover: 0.5s }
  slam: { target: adventurer, reach: 2.4, requires: clearLine(target), windup: 0.8s, ends: host, recover: 0.7s }
  bite: { target: monster, reach: 1.5, requires: clearLine(target), windup: 0.2s, recover: 0.4s, cooldown: 1.8s }
  loose: { target: adventurer, reach: 9, windup: 0.7s, recover: 0.4s, cooldown: 2.5s, aim: { speed: 10, error: 4 } }
  nip: { target: adventurer, reach: touch }
  gore: { target: adventurer, reach: touch }

kinds:
  fighter: { size: 0.7, solid: true, sight: { range: 24, forget: never } }
  adventurer: { is: fighter, team: heroes }
  monster: { is: fighter, team: monsters, knows: hero }

  hero: { is: adventurer, speed: 5.5 }

  hound:
    is: adventurer
    team: [heroes, resting] # nobody fights a hound that is resting
    size: 0.6
    speed: 6.5
    attributes: { wounds: 0 }
    can: bite
    knows: hero
    brain:
      priority:
        - bite: enemy
        # The more it is hurt, the closer it stays.
        - when: sees(enemy) and distance(enemy, hero) < 5 - wounds / 2 and distance(hero) < 6
          do: { for: 1.5s, do: { chase: { target: enemy, within: 1.1 } } }
        - follow: hero

  grunt:
    is: monster
    speed: 3.8
    can: swing
    brain:
      priority:
        - seq:
            - chooseTarget
            - priority:
                - seq:
                    - takeTurn: { target: target, most: 2 }
                    - priority: [{ swing: target }, { chase: { target: target, within: 1.2 } }]
                - orbit: { target: target, radius: 3.5, speed: 2.5 }
        - idle

  archer:
    is: monster
    speed: 3.2
    can: loose
    brain:
      priority:
        - { while: distance(hero) > 2, do: { cooldown: 2s, do: { loose: hero } } }
        - keepRange: { target: hero, min: 4, max: 8 }
        - idle

  bat:
    is: monster
    size: 0.5
    speed: 10
    solid: false
    abilities: fly
    can: nip
    brain:
      priority:
        - steps:
            - { for: 'random(2, 4)', do: { orbit: { target: hero, radius: 4, speed: 4 } } }
            - charge: { at: hero, windup: 0.6s, does: nip, recover: 0.9s }
        - idle

  boss:
    is: monster
    size: 1.4
    speed: 12
    poise: 3
    givesWay: false
    attributes: { phase: 1 }
    can: [slam, gore]
    brain:
      machine:
        states:
          WAKE: { wait: 1.2s, as: roar }
          STALK:
            priority: [{ slam: hero }, { chase: { target: hero, within: 2, speed: 3 } }]
          ROAR: { wait: 1s, as: roar }
          RAGE:
            final: true
            priority:
              - cooldown: 2.5s
                do:
                  steps:
                    - con: phaseOf(self) == '' and clearShot(hero) # not during a slam, nor through his own grunts
                    - charge: { at: hero, windup: 0.7s, overshoot: 5, does: gore, recover: 0.4s, daze: 1.5s }
              - slam: hero
              - chase: { target: hero, within: 2, speed: 3.8 }
        transitions:
          - { from: WAKE, to: STALK, done: true }
          - { from: STALK, to: ROAR, when: phase == 2 }
          - { from: ROAR, to: RAGE, done: true }
