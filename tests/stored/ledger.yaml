format: 1
edition: classic
powers:
  germany:
    ipc: 24
    rebuilding: [1 fighter]
  ussr:
    ipc: 14
    rebuilding: [1 bomber]
entries:
- what: 'ussr attacks germany: both destroyed; ussr pays 10 and rebuilds 1 bomber; germany pays 8 and
    rebuilds 1 fighter'
  before:
    ussr:
      ipc: 24
      rebuilding: []
    germany:
      ipc: 32
      rebuilding: []
entry_count: 1
