summary: An ogre with a state machine. It attacks while it has energy, then retreats to the centre of its room to rest.
include: dungeon.rules.yaml

kinds:
  ogre:
    sight: { range: 12, forget: 0s, wholeRoom: true }
    brain:
      machine:
        initial: REST
        states:
          REST:
            priority: [{ strike: hero }, { shoot: hero }, idle]
          ATTACK:
            priority: [{ shoot: hero }, { chase: hero }]
          RETREAT:
            settle: roomCentre(home)
        transitions:
          - { from: REST, to: ATTACK, when: 'inRoom(hero, home) and energy >= 50' }
          - { from: ATTACK, to: RETREAT, when: energy < 50 }
          - { from: RETREAT, to: REST, when: settled }
          - { from: ATTACK, to: REST, when: 'not inRoom(hero, home)' }
