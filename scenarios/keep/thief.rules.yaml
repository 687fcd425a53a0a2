# The player. With no keys pressed her stand-in plays, and the seed picks how it tries to get in.
attributes:
  approach: { values: [sneak, fight, talk] }

actions:
  rob:
    target: steward
    tool: key
    reach: 1.5
    requires: [{ that: 'holds(tool, target)', need: he must have it }]
    effects: { tool.holder: self }
    felt: { liking: -80, trust: -80 }
  tryKey:
    target: door
    tool: oldKey
    reach: touch
    duration: 1s
    requires: [target == postern, { that: holds(tool), need: I need a key }]
    verify: [{ that: tool.code == target.code, else: It does not fit., need: the key must fit }]
    effects: { target.locked: false }
  arm: { requires: not armed, effects: { armed: true } }

trees:
  defend:
    priority:
      - { cooldown: 3s, do: sidestep }
      - { label: cornered, when: not armed and sinceHit < 1 and attacker != ogre and distance(attacker) < 2, do: arm }
      - when: armed and not holds(crown)
        do:
          priority:
            - { when: sees(guard), do: { priority: [{ strike: guard }, { shoot: guard }] } }
            - { when: sees(guard) and distance(guard) < 4, do: { chase: guard } }

kinds:
  thief:
    is: person
    look: { icon: thief, colour: blue }
    speed: 4.4
    attributes: { health: 40, arrows: 9, armed: false, approach: sneak, crouched: false }
    can: [take, unlock, tryKey, give, rob, arm, strike, shoot]
    footsteps: 4
    familiar: 60 # she has bought a plan of the keep
    sight: { range: 10, forget: never }
    controls:
      seq: [steer, { when: key(strike), do: { priority: [{ strike: guard }, { strike: ogre }, { shoot: guard }] } }]
    brain:
      machine:
        initial: WATCH
        states:
          WATCH: { wait: 'random(0.5, 6)' }
          TALK:
            onEnter: { say: talks }
            steps:
              - use: { action: give, target: edith, tool: cake }
              - achieve: { goal: holds(apron), speed: 3, explore: false }
              - use: { action: give, target: porter, tool: wine }
              - achieve: { goal: gate.state == 'open', speed: 3, explore: false }
          SNEAK:
            onEnter: { say: sneaks }
            steps:
              - achieve: { goal: not postern.locked, speed: 3, explore: false }
              - wait: random(0, 8)
              - achieve: { goal: postern.state == 'open', explore: false }
          FIGHT:
            onEnter: { say: fights }
            priority:
              - { when: not armed, do: arm }
              - subtree: defend
              - { when: remembers(porter) and gateKey.holder == porter, do: { chase: porter } }
              - achieve: { goal: gate.state == 'open', explore: false }
          KEY:
            priority:
              - subtree: defend
              - label: unseen
                when: not armed and not holds(apron) and distance(steward) > 6 and sinceHit > 5
                do: { sneak: { to: steward, from: guard, within: 5, speed: 2.5 } }
              - { when: remembers(steward), do: { use: { action: rob, target: steward, tool: vaultKey, speed: 'holds(apron) ? 2.5 : 4' } } }
              - { label: looking for him, do: roam }
          VAULT:
            priority:
              - subtree: defend
              - { when: vaultDoor.locked, do: { use: { action: unlock, target: vaultDoor, tool: vaultKey, speed: 'ogre.moving ? 4.4 : 2' } } }
              - use: { action: take, target: crown, speed: 'ogre.moving ? 4.4 : 2' }
          AWAY:
            priority:
              - { label: cut off, when: speed < 1 and sinceHit < 1.5 and attacker != ogre, do: { strike: attacker } }
              - goTo: horse
            onEnter: { say: leaves }
            final: true
        transitions:
          - { from: WATCH, to: TALK, done: success, when: approach == 'talk' }
          - { from: WATCH, to: SNEAK, done: success, when: approach == 'sneak' }
          - { from: WATCH, to: FIGHT, done: success }
          - { from: [TALK, SNEAK, FIGHT], to: KEY, when: gate.state == 'open' or postern.state == 'open' }
          - { from: TALK, to: SNEAK, done: failure }
          - { from: SNEAK, to: FIGHT, done: failure }
          - { from: KEY, to: VAULT, when: holds(vaultKey) }
          - { from: VAULT, to: AWAY, when: holds(crown) }
