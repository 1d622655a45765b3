revision: 2
closed: v2-bd12e65d3f8d4227aeae7f31
