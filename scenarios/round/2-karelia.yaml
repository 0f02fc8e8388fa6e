name: Karelia
at: karelia
attacker: "germany: 7 inf, 3 arm"
defender: "ussr: 2 inf; uk: 1 ftr"
# 16 DP destroy both infantry and leave 4 on the fighter, which the UK pays 8 to rebuild.
expect:
  captured: true
  attacker: {ipc_lost: 4}
  defender: {by_owner: {ussr: {ipc_lost: 6}, uk: {ipc_lost: 8, rebuilding: 1 ftr}}}
