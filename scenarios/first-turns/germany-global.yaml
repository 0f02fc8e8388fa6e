# The first combat move of Germany in Global 1940:  luckless run scenarios/first-turns/germany-global.yaml
# Each reach is all that can get there on the map, with a place for the aircraft to land.
# Each threat is what one enemy power has in range, without the units that stand in the targets.
# A reach counts units and does not tell them apart. So the pool leaves out Slovakia's fighter and Poland's tactical
# bomber, which can get only to the land battles, and the submarine in sea zone 117, which can get only to 106.
name: Germany's first turn
kind: plan_split
edition: global
luck: dice
aim: trade
from: 17 inf, 5 art, 4 mech, 9 tank, 4 ftr, 4 tac, 2 bmr, 4 sub, 1 bb
expect: {found: true, proven: true}
targets:
  - at: France
    territory_value: 23  # 4, and the French treasury
    reach: 7 inf, 3 art, 4 mech, 6 tank, 4 ftr, 4 tac, 2 bmr  # Holland, Western Germany, and the south's tanks
    threat: 1 inf, 1 art, 1 ftr
  - at: Yugoslavia
    reach: 10 inf, 2 art, 4 mech, 6 tank, 3 ftr, 4 tac, 2 bmr  # the south, Slovakia, Romania, and Poland's tank
  - at: 110 Sea Zone
    reach: 4 sub, 1 bb, 4 ftr, 4 tac, 2 bmr
    scramble: 3 ftr
    threat: 4 ftr, 1 bmr
  - at: 111 Sea Zone
    reach: 2 sub, 1 bb, 4 ftr, 3 tac, 2 bmr
    scramble: 1 ftr
    threat: 3 ftr, 1 bmr
  - at: 106 Sea Zone
    reach: 3 sub
  - at: 91 Sea Zone
    reach: 2 sub
