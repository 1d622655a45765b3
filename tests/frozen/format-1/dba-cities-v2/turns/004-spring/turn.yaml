closed: v2-09e36ad5860d2cdcc25d95e3
