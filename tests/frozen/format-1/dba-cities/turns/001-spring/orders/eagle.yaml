start_at: rome
