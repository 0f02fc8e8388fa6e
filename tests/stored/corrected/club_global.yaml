# Written for 0.1.0, which had no bases.
name: bases
extends: global
units:
  port: {kind: building, cost: 10, names: [naval base, harbour]}
  airfield: {kind: building, cost: 11}
