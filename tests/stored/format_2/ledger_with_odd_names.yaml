format: 2
edition: classic
turn:
  round: 2
  power: red
  order: [red, red buys]
powers:
  red:
    ipc: 20
    rebuilding: []
    lost: 3
  red buys:
    ipc: 18
    rebuilding: [1 infantry]
    income: 4
    lost: 2
  the order is:
    ipc: 25
    rebuilding: []
    income: 5
entries:
- what: the order is the order is; no turn for red, red buys
  before:
    the order is:
      ipc: 20
      rebuilding: []
  turn: {}
- what: the order is's income is 5
  before:
    the order is:
      ipc: 20
      rebuilding: []
- what: 'the order is collects 5: 20 to 25 IPC; round 2 begins with the order is'
  before:
    the order is:
      ipc: 20
      rebuilding: []
      income: 5
  turn:
    round: 1
    power: the order is
    order: [the order is]
- what: the order is red, red buys; no turn for the order is
  before:
    red:
      ipc: 20
      rebuilding: []
    red buys:
      ipc: 20
      rebuilding: []
  turn:
    round: 2
    power: the order is
    order: [the order is]
- what: 'red buys collects 3: 20 to 23 IPC'
  before:
    red buys:
      ipc: 20
      rebuilding: []
- what: red buys's income is 4
  before:
    red buys:
      ipc: 23
      rebuilding: []
- what: red buys buys 1 infantry for 3
  before:
    red buys:
      ipc: 23
      rebuilding: []
      income: 4
- what: 'red buys attacks red: attacker wins, captured; red buys pays 2 and rebuilds 1 infantry'
  before:
    red buys:
      ipc: 20
      rebuilding: []
      income: 4
    red:
      ipc: 20
      rebuilding: []
entry_count: 8
