nouns:
  en:
    person: { many: people }
    item: { many: things to carry }
    vaultDoor: vault door
    gateKey: gate key
    vaultKey: vault key
    rustyKey: rusty key
    bentKey: bent key
    cake: honey cake
    wine: bottle of wine

verbs:
  en:
    give: { do: 'give {target.object} {tool}', did: '{by} gave {target.object} a gift', didWith: '{by} gave {target} {tool}' }
    rob: { do: 'rob {target.object} of {tool}', did: '{by} robbed {target.object}', didWith: '{by} robbed {target} of {tool}' }
    draw: { do: 'draw water from {target}' }
    gather: { do: 'gather logs from {target}' }
    bake: { do: 'bake bread in {target}' }
    serve: { do: 'take bread to {target}' }
    wash: { do: 'wash linen in {target}' }
    strike: { did: '{by} struck {target.object}' }
    shoot: { did: '{by} shot {target.object}' }
    smash: { did: '{by} clubbed {target.object}' }
    take: { did: '{by} took {target.object}' }
    tryKey: { do: 'turn {tool} in {target}', did: '{by} found the key that fits {target.object}' }
    arm: { did: '{by} drew her weapons' }
    eat: { do: 'eat at {target}', did: '{by} sat down to supper' }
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
    believed:
      - say: [Is that so?, I did not know that.]
      - { when: self == mara, say: [Mercy on us!, Wait until the watch hears of this.] }
      - { when: self == pip, say: ['Never! Here, in the keep?', I miss everything.] }
      - { when: self == steward, say: [This is an outrage., And what is the watch doing?] }
      - { when: self == dunstan, say: [Not on my watch., I will deal with it.] }
      - { when: self == brand, say: [Stay in the kitchen., Leave that to me.] }
      - { when: self == alys, say: [Which way did she go?, Keep behind me.] }
      - { when: self == porter and target == edith, say: 'You are too kind to strangers, Edith.' }
    story.gone: '{thing} fell.'
    story.won: Wren rode off into the night, with the crown in her saddlebag.
    story.lost:
      - say: The heist was over, and the crown never reached her horse.
      - { when: time >= 240, say: 'Dawn broke, and the crown had not reached her horse.' }
