# The watch. A guard has three reasons to raise the alarm: his own eyes, a rumour, and a friend's hurt.
attributes:
  temper: { min: 0, max: 100 }
  nerve: { min: 0, max: 100 }
  beaten: { type: boolean }

blackboard:
  spotted: { default: false, shared: true }
  spokeAt: { default: 0, shared: true }

actions:
  blowHorn: { duration: 0.5s, requires: not world.alarm, effects: { world.alarm: true } }
  yield: { requires: not beaten, effects: { beaten: true } }

trees:
  # So that they do not all speak at once.
  mayShout: { steps: [{ con: time > spokeAt + 2 }, { set: { spokeAt: time } }] }
  giveUp:
    label: giving up
    when: nerve < 60 and thief.armed and sees(thief) and distance(thief) < 4 and (health <= 2 or fear(thief) > 50) or beaten
    do: { priority: [{ when: beaten, do: idle }, { steps: [{ say: mercy }, yield] }] }
  raiseTheAlarm:
    label: raising the alarm
    when: not world.alarm
    do:
      priority:
        - label: a rumour or a wrong
          when: liking(thief) < -15
          do: { steps: [{ say: wanted }, { set: { spotted: sees(thief) } }, blowHorn] }
        - label: the crown
          steps:
            - con: sees(thief) and holds(crown, thief) and not thief.disguised
            - say: theCrown
            - set: { spotted: true }
            - blowHorn
        - label: a trespasser
          steps:
            - con: sees(thief) and suspicion(thief) >= 1 and thief.x > gate.x and (thief.armed or not thief.disguised)
            - say: halt
            - set: { spotted: true }
            - blowHorn
  fight:
    when: world.alarm
    do:
      priority:
        - { label: calling out, when: sees(thief) and not spotted, do: { steps: [{ say: thereSheIs }, { set: { spotted: true } }] } }
        - label: hurt
          when: health <= 2 and unseenFor(thief) < 4
          do: { priority: [{ cooldown: 5min, do: { say: hurt } }, { takeCover: { from: thief, firing: shoot } }] }
        - { when: sees(thief), do: { strike: thief } }
        - label: hold the yard
          when: gate.locked and postern.state == 'closed' and x > gate.x
          do: { takeCover: { from: gate, within: 6 } }
        - label: under fire
          when: thief.armed and thief.arrows > 0 and unseenFor(thief) < 3 and distance(thief) > 3
          do:
            priority:
              - cooldown: 5min
                do:
                  steps:
                    - con: sees(thief)
                    - subtree: mayShout
                    - say: coverMe
                    - { for: 1s, do: { succeed: { takeCover: { from: thief, within: 3, firing: shoot } } } }
              - leapfrog: { to: thief, from: thief, bound: 5, within: 3, firing: shoot }
        - { when: unseenFor(thief) < 2, do: { chase: thief } }
        - label: lost her
          when: spotted and unseenFor(thief) > 6 and distance(thief) < 8
          do: { steps: [{ say: lostHer }, { set: { spotted: false } }] }
        - { label: a noise, steps: [{ con: hears }, { goTo: { to: noise, within: 1 } }] }
        - { when: unseenFor(thief) < 10, do: { search: thief } }
        - label: search the hall
          priority:
            - { when: inRoom(steward.home), cooldown: 5min, do: { steps: [{ subtree: mayShout }, { say: searching }] } }
            - searchArea: { around: steward.home, radius: 6 }

kinds:
  guard:
    is: person
    look: { icon: guard, colour: red, cases: [{ when: beaten, colour: grey }] }
    group: watch
    speed: 3.4
    attributes: { health: 6, arrows: 3, crouched: false, nerve: 50, beaten: false }
    can: [strike, shoot, blowHorn, yield]
    familiar: 60
    sight: { range: 8, angle: 120, forget: 20s }
    hearing: 1.2
    shares: true
    knows: [door]
    suspicion: { of: thief, builds: 2s }
    brain:
      priority:
        - subtree: giveUp
        - subtree: raiseTheAlarm
        - subtree: fight
        - label: a noise
          cooldown: 30s
          do:
            steps:
              - con: exists(noise) and not thief.disguised
              - succeed: { steps: [{ subtree: mayShout }, { say: whoIsThere }] }
              - succeed: { goTo: { to: noise, within: 1, speed: 2 } }
              - wait: 2s
              - succeed: { steps: [{ subtree: mayShout }, { say: nothing }] }
        - patrol: { speed: 1.8, pause: 'random(1, 5)' }
  porter:
    is: guard
    attributes: { health: 4, temper: 0 }
    can: [unlock]
    brain:
      priority:
        - subtree: giveUp
        - subtree: raiseTheAlarm
        - subtree: fight
        - obey
        - steps: [{ goTo: home }, { face: horse }, idle]
