start_at: carthage
hold: true
