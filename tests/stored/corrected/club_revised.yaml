# Written for 0.1.0, in which stb named no unit.
name: club
extends: revised
units:
  stb: {kind: air, cost: 9, attack: 2, defence: 1, label: stuka}
