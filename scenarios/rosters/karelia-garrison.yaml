name: Karelia garrison
units: 3 inf, 1 arm, 1 ftr, aa, factory
