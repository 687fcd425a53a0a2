summary: A squad goes where it is sent. Told to attack, it takes cover near the sentry upstairs and lobs a grenade.

level:
  spawn: { Soldier: soldier, Sentry: sentry, Door: door, Flag: flag, Crate: crate }

won: sentry.down
lost: every(soldier, it.down)

attributes:
  state: { values: [closed, open] }
  attack: { type: boolean }
  down: { type: boolean }
  armed: { type: boolean }
  health: { min: 0 }

actions:
  open: { target: door, reach: touch, effects: { target.state: open } }
  arm: { target: crate, reach: 3, effects: { armed: true } }
  shoot:
    target: soldier
    reach: 12
    cooldown: 0.8s
    requires: clearLine(target)
    effects: { target.health: target.health - 1, target.down: target.health <= 1 }
  blast: { target: sentry, effects: { target.down: true } }

kinds:
  door: { attributes: { state: closed }, blocks: state == 'closed', openWith: open }
  flag: { size: 0.3, attributes: { attack: false } }
  crate: { size: 0.8 }
  sentry:
    attributes: { down: false }
    sight: { range: 12 }
    can: [shoot]
    brain:
      priority:
        - when: not down
          do: { seq: [{ choose: { kind: soldier, where: sees(it) and not it.down } }, { shoot: target }] }
        - idle
  grenade:
    size: 0.3
    can: [blast]
    missile: { speed: 12, range: 12, blast: 2, fuse: 1s, does: blast }
  soldier:
    speed: 3.5
    solid: true
    abilities: [ladder, drop]
    can: [open, arm]
    attributes: { crouched: false, armed: false, down: false, health: 5 }
    knows: [sentry, flag, grenade, crate]
    brain:
      priority:
        - { when: down, do: idle }
        - dodge
        - { when: not armed, do: { arm: crate } }
        - when: not flag.attack
          do: { goTo: flag }
        - when: not armed and not sentry.down
          do: { goTo: { to: sentry, within: 3 } }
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
