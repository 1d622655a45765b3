start_at: capua
