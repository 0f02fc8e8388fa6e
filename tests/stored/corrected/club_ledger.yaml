format: 1
edition:
  name: bases
  title: bases
  switches: {first_strike: both, air_needs_destroyer: true, submerge: before_round, bombard_cap: true,
    bombard_victims_fire: true, landing_retreat: aircraft_and_overland, aa_shots_per_gun: 3, aa_by_type: false,
    aa_casualty: true, roomy_transports: true, ships_mend: false, raid_hits: factory, raid_cap: none}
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
      cost: 6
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
      cost: 12
      attack: 4
      defence: 1
      raids: true
      defender_loses_before: fighter
      short: bmr
      names: [bmb, bmbr, bom, bomb, strat, strat bomb, strat bomber, strategic bomber, strt bomb]
      raid_bonus: 2
    transport:
      kind: sea
      cost: 7
      attack: 0
      defence: 0
      transport: true
      short: trn
      names: [tra, tran, trans, trns, tp, tt]
      lost_last: true
    submarine:
      kind: sea
      cost: 6
      attack: 2
      defence: 1
      submarine: true
      short: sub
      names: [ub, u-boat, uboat]
    carrier:
      kind: sea
      cost: 16
      attack: 0
      defence: 2
      deck: 2
      short: cv
      names: [ac, acc, car, aircraft carrier, fzt]
      hits: 2
    battleship:
      kind: sea
      cost: 20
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
      cost: 12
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
      cost: 8
      attack: 2
      defence: 2
      destroyer: true
      short: dd
      names: [des, dest, dst, zst]
    cruiser:
      kind: sea
      cost: 12
      attack: 3
      defence: 3
      bombards: 3
      short: ca
      names: [cru]
    mech_infantry:
      kind: ground
      cost: 4
      attack: 1
      defence: 2
      cargo: large
      supported_by: [artillery]
      plural: mech infantry
      short: mech
      names: [mec, mech inf, mech infantries, mechanized, mechanised, mechanized infantry, mechanised
          infantry]
    tactical_bomber:
      kind: air
      cost: 11
      attack: 3
      defence: 3
      needs_deck: true
      supported_by: [fighter, tank]
      short: tac
      names: [tac bomb, tac bomber, tac bmr, tactical]
    port:
      kind: building
      cost: 10
      names: [naval base, harbour]
    airfield: {kind: building, cost: 11}
powers:
  uk:
    ipc: 30
    rebuilding: []
  japan:
    ipc: 25
    rebuilding: []
entries: []
entry_count: 0
