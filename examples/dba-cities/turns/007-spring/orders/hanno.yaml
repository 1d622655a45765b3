start_at: carthage
