format: 1
kind: battle
edition:
  name: club
  title: club
  switches: {first_strike: both, air_needs_destroyer: false, submerge: after_round, bombard_cap: false,
    bombard_victims_fire: false, landing_retreat: aircraft, aa_shots_per_gun: 0, aa_by_type: true, aa_casualty: false,
    roomy_transports: true, ships_mend: true, raid_hits: cash, raid_cap: value_per_bomber}
  units:
    infantry:
      kind: ground
      cost: 3
      attack: 1
      defence: 2
      cargo: small
      plural: infantry
      short: inf
      names: [i, infantries, men, man, infantryman, infantrymen]
      supported_by: [artillery]
    tank:
      kind: ground
      cost: 5
      attack: 3
      defence: 3
      cargo: large
      names: [arm, armor, armour, tnk, tan, pz, panzer]
    fighter:
      kind: air
      cost: 10
      attack: 3
      defence: 4
      needs_deck: true
      short: ftr
      names: [f, fig, fgt, fgtr, jg]
    bomber:
      kind: air
      cost: 15
      attack: 4
      defence: 1
      raids: true
      defender_loses_before: fighter
      short: bmr
      names: [bmb, bmbr, bom, bomb, strat, strat bomb, strat bomber, strategic bomber, strt bomb]
    transport:
      kind: sea
      cost: 8
      attack: 0
      defence: 1
      transport: true
      short: trn
      names: [tra, tran, trans, trns, tp, tt]
    submarine:
      kind: sea
      cost: 8
      attack: 2
      defence: 2
      submarine: true
      short: sub
      names: [ub, u-boat, uboat]
    carrier:
      kind: sea
      cost: 16
      attack: 1
      defence: 3
      deck: 2
      short: cv
      names: [ac, acc, car, aircraft carrier, fzt]
    battleship:
      kind: sea
      cost: 24
      attack: 4
      defence: 4
      bombards: 4
      short: bb
      names: [bs, btl, bat, battle ship]
      hits: 2
    aa_gun:
      kind: gun
      cost: 5
      cargo: large
      label: AA gun
      short: aa
      names: [aaa, aagun, aaa gun, anti-aircraft, anti-aircraft gun, antiaircraft, antiaircraft gun, anti-aircraft
          artillery, antiaircraft artillery, flak, fla]
    factory:
      kind: building
      cost: 15
      plural: factories
      short: ic
      names: [industrial complex, industrial complexes, factory_minor, factory_major, minor factory, major
          factory, fab]
    artillery:
      kind: ground
      cost: 4
      attack: 2
      defence: 2
      cargo: large
      plural: artillery
      short: art
      names: [arty, rtl, artilleries, ari]
    destroyer:
      kind: sea
      cost: 12
      attack: 3
      defence: 3
      destroyer: true
      short: dd
      names: [des, dest, dst, zst]
    stb: {kind: air, cost: 9, attack: 2, defence: 1, label: stuka}
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false}
attacker: 1 stuka, 1 submarine, 1 destroyer
defender: 1 submarine
dice: [1]
