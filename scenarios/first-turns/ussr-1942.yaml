# The first combat move of the USSR in 1942 Second Edition:  luckless run scenarios/first-turns/ussr-1942.yaml
# Each reach is all that can get there on the map, with a place for the fighters to land.
# Each threat is Germany's land and air units in range, without those of West Russia and the Ukraine.
name: The USSR's first turn
kind: plan_split
edition: 1942
luck: dice
aim: trade
from: 12 inf, 3 art, 4 tank, 2 ftr  # Karelia, Archangel, the Caucasus and Russia
expect: {found: true, proven: true}
targets:
  - at: West Russia  # borders all four
    threat: 3 inf, 2 tank, 5 ftr, 1 bmr
  - at: Ukraine S.S.R.
    reach: 3 inf, 1 art, 3 tank, 2 ftr  # the Caucasus, and Russia's tanks
    threat: 7 inf, 5 tank, 4 ftr, 1 bmr
  - at: Belorussia
    reach: 4 inf, 1 art, 1 tank, 2 ftr  # Karelia, and Archangel's tank
    threat: 3 inf, 5 tank, 5 ftr, 1 bmr
  - at: Baltic States
    reach: 4 inf, 1 art, 1 tank, 2 ftr  # the same units
    threat: 8 inf, 8 tank, 5 ftr, 1 bmr
