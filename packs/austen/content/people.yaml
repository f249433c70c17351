# People differ in two ways. Most share the brain `single` and differ only in their stats, which are rolled
# unless they are written. Two have a brain of their own, made from the same parts.

actors:
  villager:
    sight: all # Everybody knows where everybody is.
    team: village
    brain: single
    rules: [homing]
    stats:
      charm: { between: [0.3, 0.8] }
      fortune: { between: [0.1, 0.6] }
      prudence: { between: [0, 1] } # 0 cares only for charm, and 1 only for fortune.
      reserve: { between: [0.2, 0.6] } # The higher it is, the fewer attentions are noticed.
      fiance: false
      spouse: false
  lady: { extends: villager, color: pink, stats: { seeks: gentleman } }
  gentleman: { extends: villager, color: light_blue, stats: { seeks: lady } }

  elizabeth: { extends: lady, name: Elizabeth, glyph: E, stats: { charm: 0.9, prudence: 0.3, reserve: 0.6 } }
  jane: { extends: lady, name: Jane, glyph: J, stats: { charm: 0.9 } }
  lydia: { extends: lady, name: Lydia, glyph: L, speed: 130, stats: { prudence: 0, reserve: 0 } }
  kitty: { extends: lady, name: Kitty, glyph: K }
  charlotte: { extends: lady, name: Charlotte, glyph: C, stats: { prudence: 1 } }
  mary: { extends: lady, name: Mary, glyph: M, brain: bookworm, description: She would rather read. }

  darcy: { extends: gentleman, name: Mr Darcy, glyph: d, stats: { charm: 0.2, fortune: 1, reserve: 0.8 } }
  bingley: { extends: gentleman, name: Mr Bingley, glyph: b, stats: { charm: 0.8, fortune: 0.8 } }
  fitzwilliam: { extends: gentleman, name: Colonel Fitzwilliam, glyph: f }
  denny: { extends: gentleman, name: Mr Denny, glyph: y }
  collins: { extends: gentleman, name: Mr Collins, glyph: c, speed: 70, stats: { charm: 0 } }
  wickham:
    extends: gentleman
    name: Mr Wickham
    description: He has no intention of marrying anyone.
    glyph: w
    color: red
    brain: rake
    stats: { charm: 1, fortune: 0, prudence: 0.5, reserve: 0 }
