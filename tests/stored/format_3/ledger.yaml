format: 3
edition: classic
turn:
  round: 1
  power: germany
  order: [ussr, germany, uk, japan]
powers:
  ussr:
    ipc: 32
    rebuilding: []
    income: 26
    side: allies
    limit: 8
    lost: 12
  germany:
    ipc: 24
    rebuilding: [1 infantry]
    income: 30
    side: axis
    lost: 11
  uk:
    ipc: 27
    rebuilding: []
    income: 30
    side: allies
  japan:
    ipc: 25
    rebuilding: []
    income: 25
    side: axis
  usa:
    ipc: 36
    rebuilding: []
    income: 38
    side: allies
entries:
- kind: fight
  power: ussr
  what: 'ussr buys time: ussr attacks germany: attacker wins, captured; ussr pays 2 and rebuilds 1 infantry;
    2 of income goes from germany to ussr'
  before:
    ussr:
      ipc: 24
      rebuilding: []
      income: 24
      side: allies
    germany:
      ipc: 32
      rebuilding: []
      income: 32
      side: axis
- kind: fight
  power: ussr
  what: 'ussr builds nothing: ussr flies over AA'
  before:
    ussr:
      ipc: 22
      rebuilding: [1 infantry]
      income: 26
      side: allies
      lost: 2
- kind: fight
  power: ussr
  what: 'ussr buys 1 fighter for 12: ussr flies over AA; ussr pays 4'
  before:
    ussr:
      ipc: 22
      rebuilding: [1 infantry]
      income: 26
      side: allies
      lost: 2
- kind: fight
  power: ussr
  what: 'ussr raids germany: 6 IPC of damage; ussr pays 5; germany pays 6'
  before:
    ussr:
      ipc: 18
      rebuilding: [1 infantry]
      income: 26
      side: allies
      lost: 6
    germany:
      ipc: 32
      rebuilding: []
      income: 30
      side: axis
      lost: 3
- kind: fight
  power: ussr
  what: 'uk attacks germany: a feint: ussr invades germany: attacker wins, captured; ussr pays 1; germany
    pays 2 and rebuilds 1 infantry'
  before:
    uk:
      ipc: 30
      rebuilding: []
      income: 30
      side: allies
    ussr:
      ipc: 13
      rebuilding: [1 infantry]
      income: 26
      side: allies
      lost: 11
    germany:
      ipc: 26
      rebuilding: []
      income: 30
      side: axis
      lost: 9
- kind: cash
  power: uk
  what: 'uk pays 3: 30 to 27 IPC'
  before:
    uk:
      ipc: 30
      rebuilding: []
      income: 30
      side: allies
- kind: cash
  power: japan
  what: 'japan is set: 25 to 25 IPC'
  before:
    japan:
      ipc: 25
      rebuilding: []
      income: 25
      side: axis
- kind: income
  power: usa
  what: usa's income goes from 36 to 38
  before:
    usa:
      ipc: 36
      rebuilding: []
      income: 36
      side: allies
- kind: build
  power: ussr
  what: ussr places 1 infantry rebuilt and buys 2 infantry for 6
  before:
    ussr:
      ipc: 12
      rebuilding: [1 infantry]
      income: 26
      side: allies
      lost: 12
- kind: order
  what: the order is ussr, germany, uk, japan; no turn for usa
  before:
    ussr:
      ipc: 6
      rebuilding: []
      income: 26
      side: allies
      limit: 8
      lost: 12
    germany:
      ipc: 24
      rebuilding: [1 infantry]
      income: 30
      side: axis
      lost: 11
    uk:
      ipc: 27
      rebuilding: []
      income: 30
      side: allies
    japan:
      ipc: 25
      rebuilding: []
      income: 25
      side: axis
  turn:
    round: 1
    power: ussr
    order: [ussr, germany, uk, japan, usa]
- kind: next
  power: ussr
  what: 'ussr collects 26: 6 to 32 IPC; next is germany'
  before:
    ussr:
      ipc: 6
      rebuilding: []
      income: 26
      side: allies
      limit: 8
      lost: 12
  turn:
    round: 1
    power: ussr
    order: [ussr, germany, uk, japan]
undone:
- kind: next
  power: germany
  what: 'germany collects 30: 24 to 54 IPC; next is uk'
  before:
    germany:
      ipc: 54
      rebuilding: []
      income: 30
      side: axis
      lost: 11
  turn:
    round: 1
    power: uk
    order: [ussr, germany, uk, japan]
- kind: build
  power: germany
  what: germany places 1 infantry rebuilt
  before:
    germany:
      ipc: 24
      rebuilding: []
      income: 30
      side: axis
      lost: 11
entry_count: 11
