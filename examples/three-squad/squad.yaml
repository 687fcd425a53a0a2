summary: A squad goes where it is sent. Told to attack, it takes cover near the sentry upstairs and lobs a grenade.

level:
  spawn: { Soldier: soldier, Sentry: sentry, Door: door, Flag: flag }

attributes:
  state: { values: [closed, open] }
  attack: { type: boolean }
  down: { type: boolean }

actions:
  open: { target: door, reach: touch, effects: { target.state: open } }
  blast: { target: sentry, effects: { target.down: true } }

kinds:
  door: { attributes: { state: closed }, blocks: state == 'closed', openWith: open }
  flag: { size: 0.3, attributes: { attack: false } }
  sentry: { attributes: { down: false } }
  grenade:
    size: 0.3
    can: [blast]
    missile: { speed: 12, range: 12, blast: 2, fuse: 1s, does: blast }
  soldier:
    speed: 3.5
    solid: true
    abilities: [ladder, drop]
    can: [open]
    attributes: { crouched: false }
    knows: [sentry, flag, grenade]
    brain:
      priority:
        - dodge
        - when: not flag.attack
          do: { goTo: flag }
        - when: not sentry.down
          do:
            steps:
              - takePosition:
                  against: sentry
                  query:
                    { ring: [4, 11], around: target, require: { shelter: true }, prefer: { lineOfFire: 5, range: -1 } }
              - lob: { missile: grenade, at: sentry }
              - { timeout: 3s, do: { takeCover: sentry } }
        - takeCover: sentry
