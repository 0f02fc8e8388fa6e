format: 3
edition: global
start: '1940'
luck: dice
house_rules: {aa_reduction: sixth, finish_off: false, raid_counts: sent, hit: section}
turn:
  round: 1
  power: germany
  order: [germany, ussr, japan, usa, china, uk, uk_pacific, italy, anzac, france]
powers:
  germany:
    ipc: 30
    rebuilding: []
    income: 30
    side: axis
  ussr:
    ipc: 37
    rebuilding: []
    income: 37
    side: allies
  japan:
    ipc: 26
    rebuilding: []
    income: 26
    side: axis
  usa:
    ipc: 52
    rebuilding: []
    income: 52
    side: allies
    tech: [heavy_bombers]
  china:
    ipc: 12
    rebuilding: []
    income: 12
    side: allies
  uk:
    ipc: 28
    rebuilding: []
    income: 28
    side: allies
  uk_pacific:
    ipc: 17
    rebuilding: []
    income: 17
    side: allies
  italy:
    ipc: 10
    rebuilding: []
    income: 10
    side: axis
  anzac:
    ipc: 10
    rebuilding: []
    income: 10
    side: allies
  france:
    ipc: 19
    rebuilding: []
    income: 19
    side: allies
entries:
- kind: tech
  power: usa
  what: usa has heavy bombers
  before:
    usa:
      ipc: 52
      rebuilding: []
      income: 52
      side: allies
entry_count: 1
