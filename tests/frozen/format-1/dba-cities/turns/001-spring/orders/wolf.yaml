start_at: leptis
