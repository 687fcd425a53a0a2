nouns:
  en:
    person: { many: people }
    item: { many: things to carry }
    vaultDoor: vault door
    gateKey: gate key
    vaultKey: vault key
    rustyKey: rusty key
    bentKey: bent key

verbs:
  en:
    give: { do: 'give {target.object} {tool}', did: '{by} gave {target.object} a gift' }
    rob: { do: 'rob {target.object} of {tool}', did: '{by} robbed {target.object}' }
    strike: { did: '{by} struck {target.object}' }
    shoot: { did: '{by} shot {target.object}' }
    smash: { did: '{by} clubbed {target.object}' }
    take: { did: '{by} took {target.object}' }
    tryKey: { do: 'turn {tool} in {target}', did: '{by} found the key that fits {target.object}' }
    eat: { did: '{by} sat down to supper' }
    unlock: { did: '{by} unlocked {target.object}' }

lines:
  en:
    sneaks: Someone will have hidden a key to that postern.
    talks: A cake, a bottle and a smile should do it.
    fights: No time for manners.
    halt: [You there! Halt!, An intruder! To me!]
    whoIsThere: [Who is there?, What was that?]
    wanted: [Find her! Search the keep!, She will not get far.]
    theCrown: She has the crown! Stop her!
    stirs: [Hrrm?, Grub smells something.]
    roars: [GRUB SMASH!, MINE!]
    lateHour: The gate stays shut until dawn.
    coverMe:
      - say: She has a bow! Get down!
      - { when: self == alys, say: Cover me! }
      - { when: self == dunstan, say: Go! I have you covered. }
    leaves: Time to go.
