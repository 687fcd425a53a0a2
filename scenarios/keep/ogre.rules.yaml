# The ogre lies before the vault. Footsteps wake him, and so does the end of his nap. A titbit keeps him busy.
attributes:
  doze: { min: 0 } # the seconds that he sleeps
  fed: { type: boolean }
  energy: { min: 0, max: 100, drift: { by: 10, while: not moving and not acting } }

actions:
  gobble: { requires: fed, effects: { fed: false } }
  smash:
    target: [thief, guard]
    reach: 1.8
    requires: clearLine(target)
    takes: { energy: 40 }
    windup: 0.7s
    recover: 0.8s
    noise: 12
    effects: { target.health: target.health - 6 }
    hit: { stun: 0.4, knockback: 1.5 }

kinds:
  ogre:
    is: person
    look: { icon: ogre, colour: brown, bars: [health, energy] }
    size: 1
    speed: 2.6
    attributes: { health: 15, energy: 100, doze: 40, fed: false }
    can: [smash, gobble]
    sight: { range: 7, forget: 3s }
    hearing: 1
    brain:
      machine:
        initial: SLEEP
        states:
          SLEEP: idle
          PROWL: { onEnter: { say: stirs }, steps: [{ roam: { steps: 3, speed: 1.2 } }, { wait: 2s }] }
          ATTACK:
            onEnter: { say: roars }
            priority:
              - steps: [{ con: sees(thief) }, { smash: thief }]
              - steps: [{ con: sees(guard) }, { smash: guard }]
              - chase: thief
          FEAST: { onEnter: { say: feasts }, steps: [{ wait: 'random(4, 14)' }, gobble] }
          REST: { steps: [{ goTo: { to: home, within: 1 } }, idle] }
        transitions:
          - { from: [SLEEP, PROWL, ATTACK, REST], to: FEAST, when: fed }
          - { from: FEAST, to: PROWL, done: success }
          - { from: SLEEP, to: ATTACK, when: health < 15 and sees(thief) }
          - { from: SLEEP, to: PROWL, when: hears }
          - { from: SLEEP, to: PROWL, after: doze }
          - { from: PROWL, to: ATTACK, after: 1.5s, when: sees(thief) }
          - { from: PROWL, to: REST, after: 8s }
          - { from: ATTACK, to: REST, when: not acting and (energy < 40 or not remembers(thief)) }
          - { from: REST, to: ATTACK, when: energy >= 80 and sees(thief) }
          - { from: REST, to: SLEEP, after: 6s, when: energy >= 80 }
