/** A character's parts, facing right. In a body, `e` is an eye, which shuts when it is hurt. */
export interface Figure {
  body: string;
  /** Its body as it attacks, if that differs. */
  fierce?: string;
  /** Standing, and two strides. They are as wide as the body. */
  legs: string[];
  /** It points right. `grip` is the pixel of it that is held, and `hand` that of the body which holds it. */
  weapon?: { picture: string; grip: number[]; hand: number[]; isSwung: boolean };
  /** For a flier, whose `legs` are wings behind its body: how high it is. */
  hovers?: number;
}

const strides = (leg: string, foot: string): string[] =>
  ['...l..l... ...l..l... ...ff.ff..', '...l..ll.. ..ll...ff. ..f.......', '....ll.... ...fl..... ....ff....'].map(
    (legs) => legs.replace(/[lf]/g, (part) => (part === 'l' ? leg : foot)),
  );

export const FIGURES: Record<string, Figure> = {
  hero: {
    body: `
      .rrr......
      rr.ssss...
      r.swssss..
      .Ssssssss.
      .SSffeffe.
      .SSffeffe.
      ..Sffffff.
      .rrrrrrr..
      rRBbbybb..
      R.Bbbbbbf.
      ..NNNyNN..`,
    legs: strides('B', 'n'),
    weapon: { picture: '..y........ nnywwwwwww. nnysssssssw ..y........', grip: [1, 1], hand: [10, 9], isSwung: true },
  },
  grunt: {
    body: `
      ...gggg...
      g.gggggg.g
      ggggkggkgg
      .Gggeggeg.
      ..Ggggggg.
      ..GkwkkwG.
      ..nGGGGn..
      .gnnnnnngg
      .GNnnnnN..
      ..NNNNNN..`,
    legs: strides('G', 'g'),
    weapon: {
      picture: '......w.w. .....nnnnn nnnnnnOOnn NNNNNNnnnN .....NNNN.',
      grip: [1, 2],
      hand: [10, 8],
      isSwung: true,
    },
  },
  archer: {
    body: `
      ..Pp......
      ..Pppp....
      .Pppppp...
      .Pppwwww..
      .PPwkwwk..
      .PPwewwe..
      .nPPwwww..
      .nPPwkwk..
      .nPppppww.
      .PPpppp...
      PPPPPPPP..`,
    legs: strides('w', 'w'),
    weapon: {
      picture: 'oo... s.o.. s..o. s..O. s..O. s..O. s..o. s.o.. oo...',
      grip: [2, 4],
      hand: [10, 7],
      isSwung: false,
    },
  },
  hound: {
    body: `
      .........N..N.
      o........NooN.
      o........oeoo.
      .o......ooowwk
      .oooooorrowww.
      .OoooooorO....
      .OOOOOwwO.....`,
    fierce: `
      ........NN....
      ........Nooo..
      .........oeook
      oo......ooRww.
      .oooooorroR...
      .OoooooorOwww.
      .OOOOOwwO.....`,
    legs: ['.Oo...Oo...... .ww...ww......', 'Oo.....Oo..... w.......ww....', '..Oo.Oo....... ...www........'],
  },
  bat: {
    body: `
      .......p...p.......
      .......ppppp.......
      .......pepep.......
      .......ppppp.......
      .......PwPwP.......
      ........PPP........`,
    legs: [
      '................... ...ppp.......ppp... .ppPPPp.....pPPPpp. pPPPPPP.....PPPPPPp P.P..PP.....PP..P.P',
      'ppp.............ppp .PPpp.........ppPP. .PPPPpp.....ppPPPP. ..P.PPP.....PPP.P.. ......P.....P......',
      '................... ................... .....pp.....pp..... ...ppPP.....PPpp... ..pPPPP.....PPPPp.. ..PP.P.......P.PP.. ..P.............P..',
    ],
    hovers: 6,
  },
  boss: {
    body: `
      ......w..........w......
      ......ww..tttt..ww......
      .......wwttttttww.......
      ........tttttttttt......
      ........TtkkttkktT......
      ........TtteetteeT......
      ..s.s...Tttttttttt......
      ..SsSs..TTwtTTTtwt.ss...
      .SssssssTTwkkkkkwTssss..
      .SSsssSSTTTttttttTSsssS.
      .TSSSSSnnTTTTTTTTtSSSS..
      TtttTTttnntttttttttTttt.
      TtttTTtttnnttttttttTtttt
      TtttTTttttnnttffttttTttt
      TtttTTtttttnnfffftttTttt
      SSSSTTttttffnnffffttTSSS
      ttttTTTtttfffnnfffttT...
      Tttt.TTTtttfffnnfttT....
      .....NNNNNNNyyyNNNNN....
      .....nnnnnnnyNynnnnn....
      .....nnNnnnnnnnnNnnn....`,
    legs: [
      '......TTtt.nnn.TTtt..... ......TTtt.....TTtt..... ......NNNNN....NNNNN....',
      '.....TTtt..nnn..TTtt.... ....NNNN........TTtt.... ................NNNNN...',
      '.......TTttnnnTTtt...... .......TTtt...NNNNN..... .......NNNNN............',
    ],
    weapon: {
      picture: `
        .............sssss.
        ............sswssSS
        ............sssssSS
        ............SsssSSS
        nnnnnnnnnnnnSyyySSS
        NNNNNNNNNNNNSyyySSS
        ............SsssSSS
        ............SSSSSSS
        .............SSSSS.`,
      grip: [2, 4],
      hand: [24, 14],
      isSwung: true,
    },
  },
};
