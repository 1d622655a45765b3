umpire: umpire@example.org
players: {ann: ann@example.org, bob: bob@example.org, cyd: cyd@example.org}
