name: Moscow
at: moscow
attacker: "japan: 6 inf, 4 arm"
defender: "ussr: 2 inf, aa, factory; usa: 1 ftr"
expect: {captured: true, attacker: {ipc_lost: 4}, defender: {by_owner: {ussr: {ipc_lost: 6}, usa: {ipc_lost: 12}}}}
