# The watch. A guard has three reasons to raise the hue and cry: his own eyes, a rumour, and a friend's hurt.
blackboard:
  hunting: { default: false, shared: true }

attributes:
  temper: { min: 0, max: 100 }

trees:
  raiseTheCry:
    when: not hunting
    do:
      priority:
        - label: a rumour or a wrong
          when: liking(thief) < -15
          do: { steps: [{ say: wanted }, { set: { hunting: true } }] }
        - label: the crown
          when: sees(thief) and holds(crown, thief)
          do: { steps: [{ say: theCrown }, { set: { hunting: true } }] }
        - label: a trespasser
          when: suspicion(thief) >= 1 and thief.x > gate.x and not holds(apron, thief)
          do: { steps: [{ say: halt }, { set: { hunting: true } }] }
  fight:
    when: hunting
    do:
      priority:
        - { label: hurt, when: health <= 3 and unseenFor(thief) < 4, do: { takeCover: { from: thief, firing: shoot } } }
        - { when: sees(thief), do: { strike: thief } }
        - label: hold the yard
          when: gate.locked and postern.state == 'closed' and x > gate.x
          do: { takeCover: { from: gate, within: 6 } }
        - label: under fire
          when: thief.armed and thief.arrows > 0 and unseenFor(thief) < 3 and distance(thief) > 3
          do:
            priority: [{ when: sees(thief), cooldown: 30s, do: { say: coverMe } }, { leapfrog: { to: thief, from: thief, bound: 5, within: 3, firing: shoot } }]
        - { when: unseenFor(thief) < 2, do: { chase: thief } }
        - { when: remembers(thief), do: { search: thief } }
        - { label: a noise, when: exists(noise), do: { goTo: { to: noise, within: 1 } } }
        - { label: to the vault, when: not vaultDoor.state == 'open', do: { searchArea: { around: steward.home, radius: 6 } } }

kinds:
  guard:
    is: person
    look: { icon: guard, colour: red }
    group: watch
    speed: 3.4
    attributes: { health: 7, arrows: 6, crouched: false }
    can: [strike, shoot]
    familiar: 60
    sight: { range: 8, angle: 120, forget: 20s }
    hearing: 1
    shares: true
    knows: [door]
    suspicion: { of: thief, builds: 1.5s }
    brain:
      priority:
        - subtree: raiseTheCry
        - subtree: fight
        - label: a noise
          when: exists(noise) and suspicion(thief) > 0.3 and not holds(apron, thief)
          do: { steps: [{ cooldown: 30s, do: { say: whoIsThere } }, { goTo: { to: noise, within: 1, speed: 2 } }] }
        - patrol: { speed: 1.8, pause: 2s }
  porter:
    is: guard
    attributes: { health: 4, temper: 0 }
    can: [unlock]
    brain:
      priority:
        - subtree: raiseTheCry
        - subtree: fight
        - obey
        - steps: [{ goTo: home }, { face: horse }, idle]
