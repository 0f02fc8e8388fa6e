# A group's own edition: 1942 with cheaper tanks and one new unit.
name: club
title: Club 1942
extends: 1942
units:
  tank: {cost: 5}
  marine: {kind: ground, cost: 4, attack: 2, defence: 2, cargo: small, names: [mar]}
