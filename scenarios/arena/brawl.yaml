summary: A hero and his hound fight grunts who take turns, an archer who kites, a bat, and a boss who charges once he is hurt.
ticks: 6000
level:
  file: pit.txt
  spawn: { '@': hero, c: hound, g: grunt, a: archer, f: bat, b: boss }
player: hero

attributes:
  health: { min: 0, default: 1 }
  power: { default: 1 }

# A blow with a numeric reach would go through a wall, so each requires a clear line.
actions:
  slash:
    target: monster
    reach: 1.8
    requires: clearLine(target)
    windup: 0.15s
    recover: 0.3s
    effects: &wound { target.health: target.health - power }
    hit: { damage: power, stun: 0.2s, knockback: 0.8 }
  bite:
    target: monster
    reach: 1.4
    requires: clearLine(target)
    windup: 0.2s
    recover: 0.4s
    effects: *wound
    hit: { damage: power }
  swing:
    target: adventurer
    reach: 1.6
    requires: clearLine(target)
    windup: 0.5s
    recover: 0.6s
    effects: *wound
    hit: { damage: power, knockback: 0.6 }
  loose:
    target: adventurer
    reach: 9
    windup: 0.6s
    recover: 0.3s
    aim: { speed: 10, error: 4, projectile: arrow }
  strike:
    target: adventurer
    effects: *wound
    hit: { damage: power }
  slam:
    target: adventurer
    reach: 2.6
    requires: clearLine(target)
    windup: 0.8s
    recover: 0.8s
    effects: *wound
    hit: { damage: power, stun: 0.4s, knockback: 2 }
  gore:
    target: adventurer
    reach: touch
    effects: *wound
    hit: { damage: power, stun: 0.4s, knockback: 2.5 }

kinds:
  fighter: { solid: true, gone: health <= 0, sight: { range: 12, forget: never } }
  adventurer: { is: fighter, team: heroes }
  monster: { is: fighter, team: monsters, thinkEvery: 3, sight: { range: 12, forget: never, every: 3 } }
  arrow: { can: strike, projectile: { range: 12, does: strike } }

  hero:
    is: adventurer
    speed: 5
    attributes: { health: 16, power: 2 }
    can: slash
    knows: monster
    brain:
      seq:
        - chooseTarget
        - priority:
            - { cooldown: 1.5s, do: sidestep }
            - slash: target
            - chase: { target: target, within: 1.4 }
    controls:
      priority:
        - steps: [{ con: key(attack) }, { slash: enemy }]
        - steer

  hound:
    look: dog
    is: adventurer
    size: 0.6
    speed: 6
    attributes: { health: 18 }
    can: bite
    knows: hero
    brain:
      priority:
        - { cooldown: 0.8s, do: { bite: enemy } }
        - when: sees(enemy) and distance(enemy, hero) < 4 and distance(hero) < 6
          do: { for: 1.5s, do: { chase: { target: enemy, within: 1.1 } } }
        - follow: hero

  grunt:
    look: goblin
    is: monster
    speed: 3.5
    attributes: { health: 6 }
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
    speed: 3.5
    attributes: { health: 4 }
    can: loose
    brain:
      priority:
        - { cooldown: 2s, do: { steps: [{ con: distance(enemy) > 2.5 }, { loose: enemy }] } }
        - keepRange: { target: enemy, min: 4, max: 8 }
        - idle

  bat:
    is: monster
    size: 0.5
    speed: 8
    abilities: fly
    attributes: { health: 2 }
    can: strike
    brain:
      priority:
        - steps:
            - { for: 'random(2, 4)', do: { orbit: { target: enemy, radius: 4.5, speed: 4 } } }
            - charge: { at: enemy, windup: 0.5s, does: strike, recover: 0.6s }
        - idle

  boss:
    is: monster
    size: 1.5
    speed: 10
    poise: 3
    givesWay: false
    attributes: { health: 40, power: 3 }
    can: [slam, gore]
    brain:
      machine:
        states:
          WAIT: { steps: [{ goTo: { to: home, speed: 2.5 } }, idle] }
          STALK: &melee
            seq:
              - chooseTarget
              - priority: [{ slam: target }, { chase: { target: target, within: 2, speed: 2.5 } }]
          ROAR: { wait: 1s, as: roar }
          RAGE:
            final: true
            priority:
              - cooldown: 3s
                do:
                  steps:
                    - con: phaseOf(self) == '' and clearShot(target)
                    - charge: { at: target, windup: 0.7s, overshoot: 3, does: gore, recover: 0.6s, daze: 1.5s }
              - *melee
        transitions:
          - { from: WAIT, to: STALK, when: (sees(enemy) and distance(enemy) < 6) or exists(attacker) }
          - { from: STALK, to: ROAR, when: health <= 20 }
          - { from: ROAR, to: RAGE, done: true }

place:
  hound: { steps: [1, 3] }
  grunt: { count: 4, steps: [6, 14] }
  archer: { steps: [10, 18] }
  bat: { steps: [8, 16] }
  boss: { steps: [20, 30] }

won: not exists(monster)
lost: not exists(hero)
