# The player. With no keys pressed her stand-in plays, and the seed picks how it tries to get in, and past the ogre.
attributes:
  approach: { values: [sneak, fight, talk] }
  weapon: { values: [bow, knife, cudgel] } # what she first tries on the porter
  ploy: { values: [tiptoe, bait] }
  hasPebble: { type: boolean }
  disguised: { type: boolean }
  watchful: { type: boolean, hidden: true }

blackboard:
  threw: { default: false }

actions:
  rob:
    target: [steward, porter]
    tool: key
    reach: 1.5
    requires: [{ that: 'holds(tool, target)', need: he must have it }, target == steward or target.beaten]
    effects: { tool.holder: self }
    felt: { liking: -80, trust: -80 }
  lift:
    target: steward
    tool: key
    reach: 1.5
    requires: [disguised, 'holds(tool, target)']
    verify: [{ that: not target.watchful, else: He feels the tug. }]
    effects: { tool.holder: self }
  wear: { requires: holds(apron), effects: { disguised: true } }
  tryKey:
    target: door
    tool: oldKey
    reach: touch
    duration: 1s
    requires: [target == postern, { that: holds(tool), need: I need a key }]
    verify: [{ that: tool.code == target.code, else: It does not fit., need: the key must fit }]
    effects: { target.locked: false }
  arm: { requires: not armed, effects: { armed: true } }
  menace: { target: porter, reach: 1.5, duration: 1s, effects: { armed: true }, felt: { liking: -80, fear: 60 } }
  cosh:
    target: porter
    reach: 1.5
    requires: approach == 'fight'
    windup: 0.4s
    effects: { target.beaten: true, armed: true }
    hit: { stun: 300 }
    felt: { liking: -80, fear: 30 }
  bait:
    target: ogre
    tool: item
    reach: 5
    requires: [tool == cake, holds(tool), clearLine(target)]
    effects: { target.fed: true }
    removes: tool

trees:
  defend:
    priority:
      - { cooldown: 3s, do: sidestep }
      - { label: cornered, when: not armed and world.alarm and sees(guard) and not guard.beaten, do: arm }
      - label: fight
        when: armed and some(guard, sees(it) and not it.beaten and (can(strike, it) or world.alarm and can(shoot, it)))
        cooldown: 1s
        do:
          steps:
            - choose: { kind: guard, where: sees(it) and not it.beaten }
            - priority: [{ strike: target }, { shoot: target }]

kinds:
  pebble: { look: { icon: grenade, colour: grey, label: false }, size: 0.2, missile: { speed: 12, range: 14, noise: 6 } }
  thief:
    is: person
    look: { icon: thief, colour: blue }
    speed: 4.4
    attributes: { health: 14, arrows: 6, approach: sneak, weapon: bow, ploy: tiptoe, hasPebble: false, disguised: false, crouched: false }
    can: [take, unlock, tryKey, give, rob, lift, wear, arm, menace, cosh, bait, strike, shoot]
    footsteps: 4
    familiar: 60 # she has bought a plan of the keep
    sight: { range: 10, forget: never }
    controls:
      seq: [steer, { when: key(strike), do: { priority: [{ strike: guard }, { strike: ogre }, { shoot: guard }] } }]
    brain:
      machine:
        initial: WATCH
        states:
          WATCH: { wait: 'random(0.5, 14)' }
          TALK:
            onEnter: { say: talks }
            steps:
              - use: { action: give, target: edith, tool: cake }
              - achieve: { goal: holds(apron), speed: 3, explore: false }
              - wear
              - use: { action: give, target: porter, tool: wine }
              - achieve: { goal: gate.state == 'open', speed: 3, explore: false }
          SNEAK:
            onEnter: { say: sneaks }
            steps:
              - achieve: { goal: not postern.locked, speed: 3, explore: false }
              - wait: random(0, 6)
              - achieve: { goal: postern.state == 'open', explore: false }
          DISTRACT:
            onEnter: { set: { threw: true } }
            steps:
              - { timeout: 3s, do: { lob: { missile: pebble, at: 'cell(17, 11)', within: 2 } } }
              - say: throws
              - { for: 3s, do: { succeed: { takeCover: { from: guard, within: 4 } } } }
          ACCOST:
            onEnter: { say: fights }
            steps:
              - succeed:
                  tries:
                    - { when: weapon == 'knife', do: { use: { action: menace, target: porter, speed: 2.5 } } }
                    - { when: weapon == 'cudgel', do: { use: { action: cosh, target: porter, speed: 2.5 } } }
                    - steps: [arm, { use: { action: shoot, target: porter } }]
              - wait: 0.5s
          FIGHT:
            priority:
              - subtree: defend
              - when: remembers(porter) and holds(gateKey, porter)
                do: { if: porter.beaten, then: { use: { action: rob, target: porter, tool: gateKey } }, else: { chase: porter } }
              - achieve: { goal: gate.state == 'open', explore: false }
          KEY:
            priority:
              - subtree: defend
              - label: unseen
                when: not world.alarm and not disguised and distance(steward) > 6
                do: { sneak: { to: steward, from: guard, within: 5, speed: 2.5 } }
              - when: remembers(steward)
                do:
                  tries:
                    - { when: disguised and not world.alarm, do: { use: { action: lift, target: steward, tool: vaultKey, speed: 2.5 } } }
                    - use: { action: rob, target: steward, tool: vaultKey, speed: 'world.alarm ? 4 : 2.5' }
              - { label: looking for him, do: roam }
          VAULT:
            priority:
              - subtree: defend
              - label: a bite for the ogre
                when: ploy == 'bait' and vaultDoor.locked and holds(cake) and sees(ogre)
                do: { bait: { target: ogre, tool: cake } }
              - { when: vaultDoor.locked, do: { use: { action: unlock, target: vaultDoor, tool: vaultKey, speed: 'ogre.moving ? 4.4 : 1.2' } } }
              - use: { action: take, target: crown, speed: 'ogre.moving ? 4.4 : 2' }
          AWAY:
            onEnter: { say: leaves }
            final: true
            priority:
              - { label: cut off, when: guard.x < x + 1 and (speed < 1 or not inRoom(ogre)), do: { subtree: defend } }
              - goTo: { to: horse, speed: 'x > 30 and not ogre.moving and not world.alarm ? 1.2 : 4.4' }
        transitions:
          - { from: WATCH, to: TALK, done: success, when: approach == 'talk' }
          - { from: WATCH, to: SNEAK, done: success, when: approach == 'sneak' }
          - { from: WATCH, to: ACCOST, done: success }
          - { from: ACCOST, to: FIGHT, done: success }
          - { from: KEY, to: DISTRACT, when: 'hasPebble and not threw and not world.alarm and not disguised and sees(guard) and x > 9 and x < 19' }
          - { from: [TALK, SNEAK, FIGHT], to: KEY, when: gate.state == 'open' or postern.state == 'open' }
          - { from: DISTRACT, to: KEY, done: success }
          - { from: DISTRACT, to: KEY, done: failure }
          - { from: TALK, to: SNEAK, done: failure }
          - { from: SNEAK, to: ACCOST, done: failure }
          - { from: KEY, to: VAULT, when: holds(vaultKey) }
          - { from: VAULT, to: AWAY, when: holds(crown) }
