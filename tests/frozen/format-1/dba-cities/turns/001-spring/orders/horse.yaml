start_at: bibracte
